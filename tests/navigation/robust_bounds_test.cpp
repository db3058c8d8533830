#include "core/navigation/robust_bounds.h"
#include "tests/support/blocks.h"
#include "tests/support/test.h"

namespace sightline::test {

class RobustBoundsTest : public QObject {
    Q_OBJECT

    static std::vector<glm::vec3> tenMetreLattice() {
        std::vector<glm::vec3> points;
        for (int x = 0; x <= 10; ++x)
            for (int y = 0; y <= 10; ++y)
                for (int z = 0; z <= 10; ++z)
                    points.emplace_back(x, y, z);
        return points;
    }

    static Box robustBounds(const Scene& scene) { return robustBoundsOf(*flatten(scene), scene.cameras.presets()); }

private slots:
    void strayPointsDoNotCount() {
        std::vector<glm::vec3> points = tenMetreLattice();
        points.insert(points.end(), {{900, 0, 0}, {3, -400, 70}});
        Scene scene;
        addElements(scene, GeometryKind::Points, points, {100, 0, 0});
        QCOMPARE(robustBounds(scene), (Box{{100, 0, 0}, {110, 10, 10}}));
    }

    void everyMeshCounts() {
        Scene scene;
        addElements(scene, GeometryKind::Points, tenMetreLattice());
        addBlock(scene, {500, 0, 0});
        QCOMPARE(robustBounds(scene), flatten(scene)->bounds);
    }

    void camerasCountIfTheyTookPhotosOrAreAllThereIs() {
        Scene scene;
        scene.cameras.add(Preset{.name = "Shot", .camera = {.rig = Fps{{5, 5, 30}}}, .photo = "shot.jpg"});
        scene.cameras.add(Preset{.name = "Afar", .camera = {.rig = Fps{{5, 5, 80}}}});
        QCOMPARE(robustBounds(scene), (Box{{5, 5, 30}, {5, 5, 80}}));
        addElements(scene, GeometryKind::Points, tenMetreLattice());
        QCOMPARE(robustBounds(scene), (Box{{0, 0, 0}, {10, 10, 30}}));
        scene.cameras.add(Preset{.name = "Photo lost", .camera = {.rig = Fps{{5, 5, 40}}, .size = glm::ivec2(64, 48)}});
        QCOMPARE(robustBounds(scene), (Box{{0, 0, 0}, {10, 10, 40}}));
    }
};

SIGHTLINE_TEST(RobustBoundsTest)

} // namespace sightline::test

#include "robust_bounds_test.moc"
