#include "core/io/files.h"
#include "core/io/scene_file.h"
#include "tests/support/scene_checks.h"
#include "tests/support/test.h"

namespace sightline::test {

/// What the keys that version 2 added mean. Neither the fixtures nor these values may change.
class SceneVersion2Test : public QObject {
    Q_OBJECT

    static Opened fixture() { return openedFile(sourcePath("tests/fixtures/scene-v2/new-keys.sightline")); }

private slots:
    void presetsAreInTheSpaceOfTheirParents() {
        const Opened opened = fixture();
        QCOMPARE(opened.warnings, Warnings());
        const CameraSet& cameras = opened.scene.cameras;
        const Camera& first = cameras.find("In the model's space")->camera;
        VERIFY_CLOSE(std::get<Orbit>(first.rig).position, glm::dvec3(28, 2, 0), 1e-12);
        VERIFY_CLOSE(std::get<Orbit>(first.rig).target, glm::dvec3(20, 2, 0), 1e-12);
        QVERIFY(first.nearClip == 2);
        const Pose placed = cameras.find("Placed before the model was")->camera.pose();
        VERIFY_CLOSE(placed.position, glm::dvec3(20, 0, -2), 1e-12);
        VERIFY_CLOSE(placed.front(), glm::dvec3(-1, 0, 0), 1e-12);
        VERIFY_CLOSE(cameras.find("From an older export")->camera.pose().position, glm::dvec3(20, 0, 0), 1e-12);
        const Preset& plan = *cameras.find("Plan");
        QVERIFY(plan.camera.orthographicHeight() == 6 && plan.section == 2);
        VERIFY_CLOSE(cameras.find("On the top")->camera.pose().position, glm::dvec3(1, 1.7, 0), 1e-12);
        QCOMPARE(cameras.find("Recorded")->mount.node, 10U);
        QCOMPARE(cameras.find("Where the model has one")->mount.node, 0U);
        QVERIFY(opened.scene.nodes[3].cameraColor == glm::vec3(0, 1, 0.5) && !opened.scene.nodes[1].cameraColor);
    }

    void theLookStaysReadable() {
        const Scene scene = fixture().scene;
        QVERIFY(scene.renderSettings == (RenderSettings{.style = Style::Clay, .samples = 16, .depthCue = false}));
        QVERIFY(scene.environment ==
                (Environment{.studio = {{0, 1, 0}, {1, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}},
                             .background = glm::vec3(0.5, 0.25, 0),
                             .toneMapping = {7, 20, 0.5}}));
        const Preset& own = *scene.cameras.find("Where the model has one");
        QVERIFY(own.renderSettings == RenderSettings{.samples = 1} && own.environment == Environment());
    }

    void savingAgainGivesTheSameSceneAndTheSameBytes() {
        const Scratch scratch;
        const Scene scene = fixture().scene;
        writeSceneFile(scratch.path("a.sightline"), scene, {});
        const Scene opened = openedScene(scratch.path("a.sightline"));
        QCOMPARE(sceneDifference(opened, scene), "");
        writeSceneFile(scratch.path("b.sightline"), opened, {});
        QCOMPARE(readText(scratch.path("b.sightline")), readText(scratch.path("a.sightline")));
    }
};

SIGHTLINE_TEST(SceneVersion2Test)

} // namespace sightline::test

#include "scene_version2_test.moc"
