#include "core/lod/draw_batcher.h"
#include "core/lod/merging.h"
#include "tests/lod/samples.h"
#include "tests/support/test.h"

namespace sightline::test {

class MergingTest : public QObject {
    Q_OBJECT

private slots:
    void smallMeshesKeepTheirPlaceAndTheirFront() {
        // Squares of side 2 that face +Z, in a row far from the origin. Every other one is mirrored in Z.
        std::vector<std::pair<Part, glm::dmat4>> row;
        row.reserve(500);
        for (int k = 0; k < 500; ++k)
            row.emplace_back(Part{std::make_shared<const Geometry>(k % 3 == 0 ? asSoup(flatSheet(1)) : flatSheet(1))},
                             placedAt({5e6 + 3 * k, 0, 0}, {1, 1, k % 2 == 0 ? 1 : -1}));
        const RenderScenePtr renderScene = sceneWith(row);
        const View view =
            viewFrom(renderScene->bounds.center() + glm::dvec3(0, 0, 2000), renderScene->bounds.center(), *renderScene);
        DrawList draws = exactDraws(*renderScene, view);
        const std::vector<NodeId> apart{2, 3};
        QVERIFY(mergeSmallDraws(draws, view, apart));

        QCOMPARE(draws.size(), 3U); // Smooth, flat, and those apart.
        std::vector<int> trianglesOfSquare(500);
        for (const Draw& draw : draws) {
            const Geometry& mesh = *draw.geometry;
            QCOMPARE(draw.range.count, mesh.indices.size());
            QCOMPARE(mesh.elementCount() == 4, std::ranges::binary_search(apart, draw.instances.at(0)->node));
            for (size_t first = 0; first < mesh.indices.size(); first += 3) {
                const auto corner = [&](size_t k) {
                    return mesh.origin + glm::dvec3(mesh.positions[mesh.indices[first + k]]);
                };
                const long square = std::lround((corner(0).x - 5e6) / 3);
                const glm::dvec3 front(0, 0, square % 2 == 0 ? 1 : -1);
                ++trianglesOfSquare.at(square);
                VERIFY_CLOSE(glm::cross(corner(1) - corner(0), corner(2) - corner(0)), 4.0 * front, 1e-3);
                if (!mesh.normals.empty())
                    VERIFY_CLOSE(glm::dvec3(mesh.normals[mesh.indices[first]]), front, 1e-6);
            }
        }
        QVERIFY(trianglesOfSquare == std::vector(500, 2));
    }
};

SIGHTLINE_TEST(MergingTest)

} // namespace sightline::test

#include "merging_test.moc"
