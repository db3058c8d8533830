#include "core/lod/draw_batcher.h"
#include "core/lod/lod_store.h"
#include "tests/lod/samples.h"
#include "tests/support/test.h"

namespace sightline::test {

class LodStoreTest : public QObject {
    Q_OBJECT

    static std::vector<std::vector<NodeId>> nodesOf(const DrawList& draws) {
        std::vector<std::vector<NodeId>> nodes;
        for (const Draw& draw : draws) {
            nodes.emplace_back();
            for (const Instance* instance : draw.instances)
                nodes.back().push_back(instance->node);
        }
        return nodes;
    }

    static size_t elementsOf(const DrawList& draws) {
        size_t count = 0;
        for (const Draw& draw : draws)
            count += draw.geometry->elementCount() * draw.instances.size();
        return count;
    }

    static DrawList preparedDraws(const RenderScenePtr& renderScene, const glm::dvec3& eye,
                                  Hiding hiding = Hiding::Cull) {
        LodStore store;
        store.prepare(renderScene);
        store.waitUntilReady();
        return store.quickDraws(renderScene, viewFrom(eye, {0, 0, 0}, *renderScene), hiding).draws;
    }

private slots:
    void exactDrawsAreCulledBatchedAndOrdered() {
        const Part solid = partOf(flatSheet(1));
        const Part glass = partOf(flatSheet(1), {.alphaMode = AlphaMode::Blend});
        const RenderScenePtr renderScene =
            sceneWith({{glass, placedAt({0, 0, 3})},
                       {solid, placedAt({0, 0, -9})},
                       {solid, placedAt({0, 0, -5}, {-1, 1, 1})},
                       {solid, placedAt({0, 0, 1})},
                       {glass, placedAt({0, 0, -3})},
                       {solid, placedAt({0, 0, 11})},  // Behind the eye.
                       {solid, placedAt({0, 5.2, 0})}, // The picture ends at 10 tan 22.5 = 4.14.
                       {solid, placedAt({0, -5.1, 0})}});
        const std::vector<std::vector<NodeId>> expected{{4, 8, 2}, {3}, {5}, {1}};
        QVERIFY(nodesOf(exactDraws(*renderScene, viewFrom({0, 0, 10}, {0, 0, 0}, *renderScene))) == expected);
    }

    void aSmallSceneIsDrawnAsItIs() {
        const RenderScenePtr renderScene = sceneWith({{partOf(bumpyRing(30, 0)), placedAt({0, 0, 0})}});
        LodStore store;
        const auto [draws, exact] = store.quickDraws(renderScene, viewFrom({0, 0, 500}, {0, 0, 0}, *renderScene));
        QVERIFY(exact && store.ready());
        QCOMPARE(draws.at(0).geometry, renderScene->instances[0].geometry);
    }

    void distantInstancesShareACoarseLevel() {
        const Part ring = partOf(bumpyRing(40, 0.02));
        std::vector<std::pair<Part, glm::dmat4>> row;
        for (int k = -20; k < 20; ++k)
            row.emplace_back(ring, placedAt({4 * k, 0, 0}));
        const DrawList draws = preparedDraws(sceneWith(row), {0, 0, 300});
        QVERIFY(draws.size() <= 2);
        QCOMPARE(draws.front().instances.size() + (draws.size() == 2 ? draws.back().instances.size() : 0), 40U);
        QVERIFY(elementsOf(draws) < 40 * 320);
    }

    void onlyAnOpaqueWallThatFacesTheEyeHides() {
        const Part ring = partOf(bumpyRing(40, 0.02));
        const auto ringsSeen = [&](const Material& wall, const glm::dvec3& scale, Hiding hiding) {
            std::vector placed(15, std::pair(ring, placedAt({0, 0, -200})));
            placed.emplace_back(partOf(flatSheet(1), wall), placedAt({0, 0, 0}, scale));
            return elementsOf(preparedDraws(sceneWith(placed), {0, 0, 9}, hiding)) > 2;
        };
        QVERIFY(!ringsSeen({.doubleSided = false}, {1, 1, 1}, Hiding::Cull));
        QVERIFY(!ringsSeen({.doubleSided = false}, {-1, 1, 1}, Hiding::Cull));
        QVERIFY(!ringsSeen({}, {-1, 1, -1}, Hiding::Cull));
        QVERIFY(ringsSeen({.doubleSided = false}, {-1, 1, -1}, Hiding::Cull));
        QVERIFY(ringsSeen({.alphaMode = AlphaMode::Mask}, {1, 1, 1}, Hiding::Cull));
        QVERIFY(ringsSeen({.alphaMode = AlphaMode::Blend}, {1, 1, 1}, Hiding::Cull));
        QVERIFY(ringsSeen({.transmission = 1}, {1, 1, 1}, Hiding::Cull));
        QVERIFY(ringsSeen({}, {1, 1, 1}, Hiding::Keep));
    }

    void onlyACloseLayerOfAnotherColourCostsTriangles() {
        const Part ground = partOf(hillSheet(110));
        Part painted = ground;
        painted.material = std::make_shared<Material>(Material{.color = {0.8, 0.05, 0.05, 1}});
        const auto triangles = [&](const Part& layer, double gap) {
            const RenderScenePtr both = sceneWith({{ground, placedAt({0, 0, 0})}, {layer, placedAt({0, gap, 0})}});
            return elementsOf(preparedDraws(both, {0, 30, 30}, Hiding::Keep));
        };
        const size_t plain = triangles(ground, 0.5);
        QVERIFY(triangles(ground, 0.005) < plain * 1.2);
        QVERIFY(triangles(painted, 0.5) < plain * 1.2);
        QVERIFY(triangles(painted, 0.005) > plain * 2);
    }

    void aCloudIsThinnedWithDistance() {
        const RenderScenePtr renderScene = sceneWith({{partOf(hillCloud(60'000)), placedAt({0, 0, 0})}});
        const View view = viewFrom({0, 90, 90}, {0, 0, 0}, *renderScene);
        VERIFY_CLOSE(exactDraws(*renderScene, view).at(0).pointWidth, 2.8 * 20 / std::sqrt(60'000.0), 0.03);
        const size_t thinned = elementsOf(preparedDraws(renderScene, view.pose.position));
        QVERIFY(thinned > 68 * 48 / 36 && thinned < 6000); // It spans 68 x 48 pixels.
    }

    void anUnpreparedSceneCostsLittleAndCanBeDropped() {
        RenderScenePtr renderScene = sceneWith({{partOf(hillCloud(600'000)), placedAt({0, 0, 0})}});
        const std::weak_ptr<const Geometry> cloud = renderScene->instances[0].geometry;
        LodStore store;
        {
            const auto [draws, exact] = store.quickDraws(renderScene, viewFrom({0, 90, 90}, {0, 0, 0}, *renderScene));
            QVERIFY(!exact && elementsOf(draws) > 0 && elementsOf(draws) < 200'000);
        }
        renderScene = sceneWith({});
        store.prepare(renderScene);
        store.waitUntilReady();
        QVERIFY(cloud.expired());
    }

    void levelsGoWithWhatOnlyUndoHolds() {
        const RenderScenePtr undone = sceneWith(std::vector(20, std::pair(partOf(bumpyRing(40, 0.02)), placedAt({}))));
        LodStore store;
        store.prepare(undone);
        store.waitUntilReady();
        const std::weak_ptr<const Geometry> level =
            store.quickDraws(undone, viewFrom({0, 0, 300}, {0, 0, 0}, *undone)).draws.at(0).geometry;
        store.keepOnly({undone->instances[0].geometry.get()});
        QVERIFY(!level.expired());
        store.keepOnly({});
        QVERIFY(level.expired());
    }

    void levelsOutliveAChangeOfScene() {
        const Part ring = partOf(bumpyRing(40, 0.02));
        LodStore store;
        store.prepare(sceneWith(std::vector(20, std::pair(ring, placedAt({0, 0, 0})))));
        store.waitUntilReady();
        store.prepare(sceneWith({}));
        store.prepare(sceneWith(std::vector(20, std::pair(ring, placedAt({1, 0, 0})))));
        QVERIFY(store.ready());
    }
};

SIGHTLINE_TEST(LodStoreTest)

} // namespace sightline::test

#include "lod_store_test.moc"
