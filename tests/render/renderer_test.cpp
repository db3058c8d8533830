#include "core/render/canvas.h"
#include "core/scene/scene.h"
#include "tests/render/driver_faults.h"
#include "tests/render/props.h"
#include "tests/support/test.h"

#include <numeric>

namespace sightline::test {

/// The viewport's pictures: refinement, and the aids that only it shows.
class RendererTest : public QObject {
    Q_OBJECT

    /// A Renderer with somewhere to draw.
    struct Pane {
        explicit Pane(glm::ivec2 size = {100, 100}) : size(size), canvas(size) {}

        Picture picture() const { return {Pass::Color, size, canvas.read()}; }
        Picture refined(const RenderScenePtr& renderScene, const View& view, const FrameOptions& options,
                        int slot = 0) {
            while (!renderer.draw(slot, renderScene, view, options, Pace::Resting, canvas.target())) {
            }
            return picture();
        }

        glm::ivec2 size;
        Canvas canvas;
        Renderer renderer;
    };

    /// 180,000 triangles, which is enough for levels of detail and for slices.
    static std::shared_ptr<Geometry> hills() {
        constexpr uint32_t side = 301;
        auto mesh = std::make_shared<Geometry>();
        for (uint32_t i = 0; i < side * side; ++i) {
            const glm::vec2 place = glm::vec2(i % side, i / side) / 75.0F - 2.0F;
            mesh->positions.emplace_back(place.x, 0.3F * std::sin(3 * place.x) * std::cos(4 * place.y), place.y);
            if (i % side > 0 && i > side)
                mesh->indices.insert(mesh->indices.end(), {i - side - 1, i - 1, i, i - side - 1, i, i - side});
        }
        mesh->updateBounds();
        return mesh;
    }

    static FrameOptions withGrid() {
        FrameOptions options = onBlack();
        options.overlays.grid = true;
        return options;
    }

private slots:
    void theRefinedPictureIsTheExactOne() {
        const PlacedLight sun{{.kind = Light::Kind::Sun, .intensity = 3}, 9, {}, glm::normalize(glm::dvec3(2, -1, 0))};
        const RenderScenePtr renderScene = Props().add(hills()).add(sun).renderScene();
        const View view = viewTowards({2, 3, 4}, {0, 0, 0}).scaled(6);
        Progress progress;
        const Picture exact = OffscreenRenderer().render(renderScene, view, {}, Pass::Color, progress);

        Pane pane({600, 600});
        pane.renderer.finishPreparing(renderScene);
        QVERIFY(!pane.renderer.draw(0, renderScene, view, {}, Pace::Moving, pane.canvas.target()));
        QCOMPARE(bytesApart(pane.refined(renderScene, view, {}).bytes, exact.bytes), 0U);

        // Another pane leaves this one finished.
        QVERIFY(bytesApart(pane.refined(renderScene, view, {.overlays = {.wireframe = true}}, 1).bytes, exact.bytes) >
                0);
        QVERIFY(pane.renderer.draw(0, renderScene, view, {}, Pace::Moving, pane.canvas.target()));
        QCOMPARE(bytesApart(pane.picture().bytes, exact.bytes), 0U);
    }

    void shadedComesAtRestAndDoesNotFlash() {
        const RenderScenePtr house = Props()
                                         .addBox({0, 1.5, 0}, {3, 1.5, 4})
                                         .addBox({1, 0.4, -2}, {0.5, 0.4, 0.5})
                                         .add({{.intensity = 3000}, 9, {0, 2.5, 0}})
                                         .renderScene();
        const FrameOptions options{.settings = {.quality = Quality::Shaded},
                                   .environment = {.kind = Environment::Kind::Sky}};
        const auto mean = [](const std::vector<uint8_t>& rgba) {
            return std::accumulate(rgba.begin(), rgba.end(), 0.0) / 30'000;
        };
        for (const View& view : {viewTowards({9, 4, 9}, {0, 0, 0}), viewTowards({0, 1.5, 3}, {0, 1, 0})}) {
            Progress progress;
            const Picture exact = OffscreenRenderer().render(house, view, options, Pass::Color, progress);
            Pane pane;
            pane.renderer.finishPreparing(house);
            QVERIFY(!pane.renderer.draw(0, house, view, options, Pace::Moving, pane.canvas.target()));
            VERIFY_CLOSE(mean(pane.canvas.read()), mean(exact.bytes), 8);
            QCOMPARE(bytesApart(pane.refined(house, view, options).bytes, exact.bytes), 0U);
        }
    }

    void aChangedSceneShowsAtOnceAndTheOldOneIsLetGo() {
        Pane pane;
        const View view = viewTowards({0, 0, 5}, {0, 0, 0});
        std::weak_ptr<Geometry> latest;
        for (const float level : {0.0F, 1.0F, 0.0F}) {
            const auto panel = panelAt({0, 0, 0});
            latest = panel;
            const RenderScenePtr renderScene = Props().add(panel, unlitPaint({level, 1, 0})).renderScene();
            pane.renderer.draw(0, renderScene, view, {}, Pace::Moving, pane.canvas.target());
            QCOMPARE(rgbAt(pane.picture(), {50, 50}), glm::dvec3(255 * level, 255, 0));
        }
        pane.refined(Props().renderScene(), view, {});
        QVERIFY(latest.expired());
    }

    void whatOnlyUndoHoldsLeavesTheGpuAndWhatIsHiddenStays() {
        const auto glObjects = [] {
            int count = 0;
            for (unsigned name = 1; name < 5000; ++name)
                count += epoxy_glIsBuffer(name) + epoxy_glIsTexture(name);
            return count;
        };
        Pane pane;
        const View view = viewTowards({2, 3, 4}, {0, 0, 0});
        const auto objectsAfter = [&](const Scene& scene) {
            const RenderScenePtr renderScene = flatten(scene);
            pane.renderer.finishPreparing(renderScene);
            pane.refined(renderScene, view, {.settings = {.quality = Quality::Shaded}});
            return glObjects();
        };
        Scene scene;
        scene.nodes.add({.parts = {{panelAt({0, 0, 0})}}});
        const Scene small = scene;
        const int few = objectsAfter(small);

        const auto image = std::make_shared<Image>(Image{.size = {1, 1}, .rgba = {1, 2, 3, 4}});
        const NodeId id =
            scene.nodes.add({.parts = {{hills(), std::make_shared<Material>(Material{.colorMap = {image}})}}});
        const int many = objectsAfter(scene);
        const Picture before = pane.picture();
        QVERIFY(many > few);
        scene.nodes.edit(id).hidden = true;
        QCOMPARE(objectsAfter(scene), many);
        QCOMPARE(objectsAfter(small), few);
        scene.nodes.edit(id).hidden = false;
        QCOMPARE(objectsAfter(scene), many);
        QCOMPARE(bytesApart(pane.picture().bytes, before.bytes), 0U);
    }

    void standInsGiveWayToLevelsOfDetailBeforeTheExactPictureIsDone() {
        const auto mesh = hills();
        const RenderScenePtr renderScene = Props().add(mesh).add(mesh).add(mesh).renderScene();
        const View view = viewTowards({2, 3, 4}, {0, 0, 0});
        Pane pane;
        const auto drawn = [&](int slot, Pace pace) {
            pane.renderer.draw(slot, renderScene, view, {}, pace, pane.canvas.target());
            return pane.canvas.read();
        };
        drawn(0, Pace::Moving);
        pane.renderer.finishPreparing(renderScene);
        pane.renderer.snapshot(renderScene, view, {}); // Uploads the levels.
        QCOMPARE(bytesApart(drawn(0, Pace::Resting), drawn(1, Pace::Moving)), 0U);
    }

    void theGroundShadowOfStandInsDoesNotStay() {
        const auto mesh = hills();
        const RenderScenePtr renderScene = Props().add(mesh).add(mesh).add(mesh).renderScene();
        const View view = viewTowards({4, 6, 8}, {0, 0, 0});
        const FrameOptions options{.overlays = {.backdrop = {glm::vec4(1)}, .groundShadow = true}};
        const auto afterPreparing = [&](bool drawsBefore) {
            Pane pane;
            if (drawsBefore)
                pane.renderer.snapshot(renderScene, view, options);
            pane.renderer.finishPreparing(renderScene);
            return pane.renderer.snapshot(renderScene, view, options);
        };
        QCOMPARE(bytesApart(afterPreparing(true), afterPreparing(false)), 0U);
    }

    void aSnapshotHasItsTopRowFirst() {
        Pane pane;
        const RenderScenePtr renderScene = Props().add(panelAt({0, 1, 0}), unlitPaint({1, 0, 0})).renderScene();
        const auto rgba = pane.renderer.snapshot(renderScene, viewTowards({0, 0, 5}, {0, 0, 0}), onBlack());
        VERIFY_CLOSE(redCentre({Pass::Color, {100, 100}, rgba}), glm::dvec2(50, 30), 0.01);
    }

    void theGridsAxesHaveTheirColoursBeyondTheClipPlanes() {
        Pane pane;
        for (const bool orthographic : {false, true}) {
            View view = viewTowards({3, 3, 3}, {0, 0, 0}, orthographic);
            view.farClip = 1;
            const Picture picture = pane.refined(Props().renderScene(), view, withGrid());
            const glm::dvec3 x = rgbAt(picture, view.project({1.5, 0, 0}));
            const glm::dvec3 z = rgbAt(picture, view.project({0, 0, 1.5}));
            QVERIFY(x.r > x.g + 30 && x.r > x.b + 30);
            QVERIFY(z.b > z.r + 30 && z.b > z.g + 20);
        }
        const Picture front = pane.refined(Props().renderScene(), viewTowards({0, 0, 5}, {0, 0, 0}, true), withGrid());
        QVERIFY(rgbAt(front, {50, 20}).g > rgbAt(front, {50, 20}).r + 20);
    }

    void theGridsStepFollowsTheZoom() {
        Pane pane;
        View view = viewTowards({0, 5, 0}, {0, 0, 0}, true);
        view.principal = {50.5, 50.5};
        const Picture metres = pane.refined(Props().renderScene(), view, withGrid());
        QVERIFY(rgbAt(metres, {70, 20}).g > 5);
        QCOMPARE(rgbAt(metres, {60, 20}).g, 0);
        view.focal *= 1000;
        QCOMPARE(bytesApart(pane.refined(Props().renderScene(), view, withGrid()).bytes, metres.bytes, 1), 0U);
    }

    void aFloorAtHeightZeroHidesTheGrid() {
        Pane pane;
        const RenderScenePtr renderScene = Props().add(panelAt({0, 0, 0}, {50, 0, 0}, {0, 0, -50})).renderScene();
        for (const bool orthographic : {false, true}) {
            for (const glm::dvec3 eye : {glm::dvec3(3, 4, 3), {0, 9, 0}}) {
                const View view = viewTowards(eye, {0, 0, 0}, orthographic);
                QCOMPARE(bytesApart(pane.refined(renderScene, view, withGrid()).bytes,
                                    pane.refined(renderScene, view, onBlack()).bytes),
                         0U);
            }
        }
    }

    void theGroundIsDarkestUnderThings() {
        Pane pane;
        const RenderScenePtr renderScene =
            Props().addBox({-2, 0.5, 0}, {0.5, 0.5, 0.5}).addBox({2, 0.5, -3}, {0.5, 0.5, 0.5}).renderScene();
        const View view = viewTowards({0, 9, 0}, {0, 0, 0}, true);
        const FrameOptions options{.overlays = {.backdrop = {glm::vec4(1)}, .groundShadow = true}};
        const Picture picture = pane.refined(renderScene, view, options);
        QVERIFY(rgbAt(picture, view.project({-1.45, 0, 0})).r < 220);
        QCOMPARE(rgbAt(picture, view.project({1.45, 0, 0})).r, 255);
    }

    void theSelectionIsOutlined() {
        Pane pane;
        const RenderScenePtr renderScene = Props()
                                               .add(panelAt({-1.25, 0, 0}), unlitPaint({0, 0, 1}))
                                               .add(panelAt({1.25, 0, 0}), unlitPaint({0, 0, 1}))
                                               .renderScene();
        for (const int samples : {1, 4}) {
            FrameOptions options = onBlack(samples);
            options.overlays.outlined = std::make_shared<std::vector<NodeId>>(1, 2);
            const Picture picture = pane.refined(renderScene, viewTowards({0, 0, 5}, {0, 0, 0}), options);
            QVERIFY(rgbAt(picture, {75, 30}).r > 150);
            QCOMPARE(rgbAt(picture, {75, 50}).r, 0);
            QCOMPARE(rgbAt(picture, {25, 30}).r, 0);
        }
    }

    void linesAreHiddenByThingsButNotByTheClipPlanes() {
        Pane pane;
        FrameOptions options = onBlack();
        options.overlays.lines = {std::make_shared<std::vector<LineVertex>>(
            std::vector<LineVertex>{{{-9, -0.05, -5}, {200, 100, 0, 255}}, {{9, -0.05, -5}, {200, 100, 0, 255}}})};
        View view = viewTowards({0, 0, 5}, {0, 0, 0});
        view.farClip = 6;
        const Picture picture =
            pane.refined(Props().add(panelAt({0, 0, 0}), unlitPaint({0, 0, 1})).renderScene(), view, options);
        QCOMPARE(rgbAt(picture, {10, 50}), glm::dvec3(200, 100, 0));
        QCOMPARE(rgbAt(picture, {50, 50}), glm::dvec3(0, 0, 255));
    }
};

SIGHTLINE_TEST(RendererTest)

} // namespace sightline::test

#include "renderer_test.moc"
