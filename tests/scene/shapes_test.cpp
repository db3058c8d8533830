#include "core/scene/demo.h"
#include "core/scene/render_scene.h"
#include "core/scene/shapes.h"
#include "tests/support/scene_checks.h"
#include "tests/support/test.h"

#include <numbers>
#include <set>

namespace sightline::test {

class ShapesTest : public QObject {
    Q_OBJECT

    static std::array<glm::dvec3, 3> cornersOf(const Geometry& geometry, size_t triangle) {
        const auto corner = [&](size_t i) { return geometry.positions[geometry.vertexAt(3 * triangle + i)]; };
        return {corner(0), corner(1), corner(2)};
    }

    /// Right only for a closed surface that faces outwards; measured from a point in none of its planes.
    static double volumeOf(const Shape& shape) {
        const auto geometry = shapeGeometry(shape);
        const glm::dvec3 apex{0.3, -0.7, 0.2};
        double volume = 0;
        for (size_t i = 0; i < geometry->elementCount(); ++i) {
            const auto [a, b, c] = cornersOf(*geometry, i);
            volume += glm::dot(a - apex, glm::cross(b - apex, c - apex)) / 6;
        }
        return volume;
    }

private slots:
    void solidsHaveTheirVolumes() {
        const glm::dvec3 size{2, 3, 4};
        const double cylinder = std::numbers::pi / 4 * 24;
        VERIFY_CLOSE(volumeOf({Shape::Kind::Box, size}), 24, 1e-5);
        VERIFY_CLOSE(volumeOf({Shape::Kind::Stairs, size, 4}), 24.0 * (1 + 2 + 3 + 4) / 16, 1e-5);
        VERIFY_CLOSE(volumeOf({Shape::Kind::Cylinder, size}) / cylinder, 1, 0.01);
        VERIFY_CLOSE(volumeOf({Shape::Kind::Cone, size}) / cylinder, 1.0 / 3, 0.01);
        VERIFY_CLOSE(volumeOf({Shape::Kind::Sphere, size}) / cylinder, 2.0 / 3, 0.02);
    }

    void eachFillsItsBoxWithNormalsThatFollowItsFaces() {
        for (size_t kind = 0; kind < shapeNames.size(); ++kind) {
            const auto geometry = shapeGeometry({static_cast<Shape::Kind>(kind), {2, 3, 4}});
            VERIFY_CLOSE(geometry->bounds.min, glm::dvec3(-1, 0, -2), 1e-6);
            VERIFY_CLOSE(geometry->bounds.max, glm::dvec3(1, shapeNames[kind] == "plane" ? 0 : 3, 2), 1e-6);
            for (size_t i = 0; i < geometry->elementCount(); ++i) {
                const auto [a, b, c] = cornersOf(*geometry, i);
                const glm::dvec3 normal = geometry->normals[geometry->vertexAt(3 * i)];
                QVERIFY(glm::dot(normal, glm::normalize(glm::cross(b - a, c - a))) > 0.9);
            }
        }
    }

    void aShapeStandsUprightInAnyWorld() {
        const Node node = shapeNode({Shape::Kind::Cone, {2, 3, 4}}, {10, 20, 30}, zUp);
        const Box bounds = tightBounds(*node.parts[0].geometry, node.transform);
        VERIFY_CLOSE(bounds.min, glm::dvec3(9, 18, 30), 1e-6);
        VERIFY_CLOSE(bounds.max, glm::dvec3(11, 22, 33), 1e-6);
    }

    void theDemoIsLightAndShowsEveryMode() {
        const Scene demo = demoScene();
        QVERIFY(countsOf(*flatten(demo)).triangles < 30'000);
        const Shape stairs = *nodeNamed(demo, "Stairs").shape;
        VERIFY_CLOSE(stairs.size.y / stairs.steps, 0.17, 1e-9);
        std::set<Mode> modes;
        for (const Preset& preset : demo.cameras.presets())
            modes.insert(preset.camera.mode());
        QCOMPARE(modes.size(), 3U);
        QVERIFY(demo.cameras.find("Plan")->section);
        QVERIFY(!demo.cameras.paths.empty());
    }
};

SIGHTLINE_TEST(ShapesTest)

} // namespace sightline::test

#include "shapes_test.moc"
