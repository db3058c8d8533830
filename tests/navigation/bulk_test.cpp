#include "core/navigation/bulk.h"
#include "tests/support/blocks.h"
#include "tests/support/test.h"

namespace sightline::test {

class BulkTest : public QObject {
    Q_OBJECT

    static std::vector<glm::vec3> tenMetreLattice() {
        std::vector<glm::vec3> points;
        for (int x = 0; x <= 10; ++x)
            for (int y = 0; y <= 10; ++y)
                for (int z = 0; z <= 10; ++z)
                    points.emplace_back(x, y, z);
        return points;
    }

    static Box bulk(const Scene& scene) { return bulkOf(*stageOf(scene), scene.cameras.presets()); }

private slots:
    void strayPointsDoNotCount() {
        std::vector<glm::vec3> points = tenMetreLattice();
        points.insert(points.end(), {{900, 0, 0}, {3, -400, 70}});
        Scene scene;
        addElements(scene, Topology::Points, points, {100, 0, 0});
        QCOMPARE(bulk(scene), (Box{{100, 0, 0}, {110, 10, 10}}));
    }

    void everyMeshCounts() {
        Scene scene;
        addElements(scene, Topology::Points, tenMetreLattice());
        addBlock(scene, {500, 0, 0});
        QCOMPARE(bulk(scene), stageOf(scene)->bounds);
    }

    void camerasCountIfTheyTookPhotosOrAreAllThereIs() {
        Scene scene;
        scene.cameras.add(Preset{.name = "Shot", .camera = {.rig = Fps{{5, 5, 30}}}, .photo = "shot.jpg"});
        scene.cameras.add(Preset{.name = "Afar", .camera = {.rig = Fps{{5, 5, 80}}}});
        QCOMPARE(bulk(scene), (Box{{5, 5, 30}, {5, 5, 80}}));
        addElements(scene, Topology::Points, tenMetreLattice());
        QCOMPARE(bulk(scene), (Box{{0, 0, 0}, {10, 10, 30}}));
        scene.cameras.add(Preset{.name = "Photo lost", .camera = {.rig = Fps{{5, 5, 40}}, .size = glm::ivec2(64, 48)}});
        QCOMPARE(bulk(scene), (Box{{0, 0, 0}, {10, 10, 40}}));
    }
};

SIGHTLINE_TEST(BulkTest)

} // namespace sightline::test

#include "bulk_test.moc"
