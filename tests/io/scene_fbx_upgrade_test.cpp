#include "core/io/files.h"
#include "core/io/scene_file.h"
#include "tests/support/scene_checks.h"
#include "tests/support/test.h"

namespace sightline::test {

/// A scene of version 1 with changes to an FBX model.
class SceneFbxUpgradeTest : public QObject {
    Q_OBJECT

    static Opened house() { return openedFile(sourcePath("tests/fixtures/scene-v1/fbx-changes.sightline")); }

    static Scene houseWithoutModel(const Scratch& scratch) {
        std::filesystem::copy(sourcePath("tests/fixtures/scene-v1/fbx-changes.sightline"),
                              scratch.path("old.sightline"));
        return openedScene(scratch.path("old.sightline"));
    }

    /// Where the corner (0, 20, 5) of the node's triangle is in the world.
    static glm::dvec3 cornerOf(const Scene& scene, std::string_view name) {
        return worldTransform(scene.nodes, nodeNamed(scene, name).id) * glm::dvec4(0, 20, 5, 1);
    }

private slots:
    /// The places are from a GLB that the last program to write version 1 exported.
    void whatWasMovedOrAddedStaysInItsPlace() {
        const Opened opened = house();
        QCOMPARE(opened.warnings, Warnings());
        for (const auto& [name, place] : {std::pair("Wall", glm::dvec3(1, 0.9, 10.05)),
                                          {"Knob", {1.3, 1.04, 10}},
                                          {"Rounded", {2.54617, 0.568482, 12.892828}},
                                          {"Slanted", {-0.035355, 0.34641, 12.106066}},
                                          {"Leaning", {0.034202, 0.2, 10.046985}},
                                          {"Cap", {-0.2, 0.3, 10.05}}})
            VERIFY_CLOSE(cornerOf(opened.scene, name), place, 1e-5);
    }

    void whatWasLeftAloneIsPutRight() {
        const Scene scene = house().scene;
        VERIFY_CLOSE(cornerOf(scene, "Front door"), glm::dvec3(1.2, 0.2, 10.05), 1e-12);
        VERIFY_CLOSE(cornerOf(scene, "Post"), glm::dvec3(0.2, 0, 10.05), 1e-12);
    }

    void otherChangesAndIdsAreKept() {
        const NodeTable nodes = house().scene.nodes;
        QVERIFY(nodes[3].name == "Front door" && nodes[5].name == "Sign" && nodes[5].hidden);
        QVERIFY(nodes[9].name == "Slanted" && nodes[11].name == "Leaning" && nodes[11].parent == 1);
        QCOMPARE(nodes[11].parts.at(0).material->color, glm::vec4(1, 0, 0, 1));
        QCOMPARE(nodes.size(), 11U); // Without "Gone", and with just the one "shear" node that was moved.
    }

    void itIsSavedAgainWithoutLoss() {
        const Scratch scratch;
        const Scene scene = house().scene;
        writeSceneFile(scratch.path("again.sightline"), scene, {});
        const Opened again = openedFile(scratch.path("again.sightline"));
        QCOMPARE(again.warnings, Warnings());
        QCOMPARE(sceneDifference(again.scene, scene), "");
    }

    void aModelThatWasMissingIsUpgradedWhenLocated() {
        const Scratch scratch;
        Warnings warnings;
        Progress progress;
        const Scene located = withModelFrom(houseWithoutModel(scratch), realPath(scratch.path("models/house.fbx")),
                                            sourcePath("tests/fixtures/scene-v1/models/house.fbx"), warnings, progress);
        QCOMPARE(warnings, Warnings());
        QCOMPARE(sceneDifference(located, house().scene), "");
    }

    void aModelThatWasMissingIsUpgradedAfterAnyNumberOfSaves() {
        const Scratch scratch;
        const std::filesystem::path file = scratch.path("again.sightline");
        writeSceneFile(file, houseWithoutModel(scratch), {});
        writeSceneFile(file, openedScene(file), {});
        std::filesystem::create_directory(scratch.path("models"));
        std::filesystem::copy(sourcePath("tests/fixtures/scene-v1/models/house.fbx"), scratch.path("models"));
        for (int opening = 0; opening < 2; ++opening) { // The second time, there is nothing left to upgrade.
            const Opened again = openedFile(file);
            QCOMPARE(again.warnings, Warnings());
            QCOMPARE(sceneDifference(again.scene, house().scene), "");
            writeSceneFile(file, again.scene, {});
        }
    }
};

SIGHTLINE_TEST(SceneFbxUpgradeTest)

} // namespace sightline::test

#include "scene_fbx_upgrade_test.moc"
