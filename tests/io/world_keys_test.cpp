#include "core/io/cameras_file.h"
#include "core/io/files.h"
#include "core/io/inputs.h"
#include "core/io/json_view.h"
#include "core/io/scene_file.h"
#include "core/scene/panorama.h"
#include "tests/support/scene_checks.h"
#include "tests/support/test.h"

namespace sightline::test {

/// What the keys of the world and of depth of field mean. Neither the fixture nor these values may change.
class WorldKeysTest : public QObject {
    Q_OBJECT

    static std::filesystem::path fixture(const std::string& name = "world.sightline") {
        return sourcePath("tests/fixtures/scene-v2") / name;
    }

    static void checkPresets(const CameraSet& cameras) {
        const Preset& dusk = *cameras.find("Dusk");
        QVERIFY(dusk.camera.lens.fNumber == 1.4 && dusk.camera.lens.focusDistance == 3.5);
        QVERIFY(dusk.renderSettings == RenderSettings{.quality = Quality::Shaded});
        QVERIFY(dusk.environment ==
                (Environment{.kind = Environment::Kind::Sky, .daylight = {.sun = glm::dvec2(270, -2)}}));
        const Preset& park = *cameras.find("Park");
        QVERIFY(park.camera.lens.fNumber == 8 && !park.camera.lens.focusDistance && !park.renderSettings);
        QVERIFY(park.environment->kind == Environment::Kind::Panorama);
        VERIFY_CLOSE(park.environment->panorama->texels.at(0), glm::vec3(2, 1, 0.5), 0.01);
        const Preset& plan = *cameras.find("Plan");
        QVERIFY(plan.camera.lens.focusDistance == 2);
        QVERIFY(plan.environment == (Environment{.kind = Environment::Kind::Color, .ground = Environment::Ground::On}));
    }

    static void checkScene(const Opened& opened) {
        QCOMPARE(opened.warnings, Warnings());
        const Scene& scene = opened.scene;
        QVERIFY(scene.renderSettings ==
                (RenderSettings{.quality = Quality::Photo, .paths = 24, .denoise = false, .seed = 7}));
        QVERIFY(scene.environment == (Environment{.kind = Environment::Kind::Sky,
                                                  .daylight = {39.75, -105.25, 2003, 10, 17, 12.5, -7, 30},
                                                  .panorama = scene.cameras.find("Park")->environment->panorama,
                                                  .rotation = 90,
                                                  .color = {2, 1, 0.5},
                                                  .ground = Environment::Ground::Off,
                                                  .exposure = -1.5}));
        checkPresets(scene.cameras);
    }

private slots:
    void theFixtureOpensWhole() { checkScene(openedFile(fixture())); }

    void aCamerasFileHasTheSameKeys() {
        const std::string text = formatCamerasFile(openedScene(fixture()), fixture("models"));
        VERIFY_CONTAINS(QString::fromStdString(text), R"("panorama": "two-texels.hdr")");
        Warnings warnings;
        checkPresets(parseCamerasFile(JsonView::parse(text), fixture("models"), warnings).cameras);
        QCOMPARE(warnings, Warnings());
    }

    void aMissingPanoramaIsKeptUntilItIsBack() {
        const Scratch scratch;
        const Opened lacking = openedFile(scratch.write("a.sightline", readText(fixture())));
        QCOMPARE(lacking.warnings.size(), 1U);
        VERIFY_CONTAINS(QString::fromStdString(lacking.warnings.front()), "two-texels.hdr");
        writeSceneFile(scratch.path("b.sightline"), lacking.scene, {});
        std::filesystem::create_directory(scratch.path("models"));
        std::filesystem::copy(fixture("models/two-texels.hdr"), scratch.path("models"));
        const Opened again = openedFile(scratch.path("b.sightline"));
        checkScene(again);
        VERIFY_CONTAINS(errorOf([&] { refuseToReplaceInput(again.scene, scratch.path("models/two-texels.hdr")); }),
                        "two-texels.hdr");
    }

    void onlyARenderThatNeedsTheMissingPanoramaIsRefused() {
        const Scratch scratch;
        const QString scene = toQt(scratch.write("a.sightline", readText(fixture())));
        const auto render = [&](const char* preset) {
            return runSightline({"render", scene, "--preset", preset, "--quality", "draft", "--size", "16x9", "-o",
                                 toQt(scratch.path("out.png"))});
        };
        const Outcome refused = render("Park");
        QCOMPARE(refused.status, 1);
        VERIFY_CONTAINS(refused.err, "two-texels.hdr: this panorama could not be read");
        QVERIFY(!std::filesystem::exists(scratch.path("out.png")));
        QCOMPARE(render("Dusk").status, 0);
    }
};

SIGHTLINE_TEST(WorldKeysTest)

} // namespace sightline::test

#include "world_keys_test.moc"
