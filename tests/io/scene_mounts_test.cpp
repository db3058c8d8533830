#include "core/io/files.h"
#include "core/io/json_writer.h"
#include "core/io/scene_file.h"
#include "core/scene/mounts.h"
#include "core/scene/placement.h"
#include "tests/support/scene_checks.h"
#include "tests/support/test.h"

namespace sightline::test {

/// Cameras and models through saving, opening and reloading.
class SceneMountsTest : public QObject {
    Q_OBJECT

    using Ids = std::vector<NodeId>;

    /// One point, and the camera "a.jpg" at (1, 2, 3).
    static std::filesystem::path writeReconstruction(const Scratch& scratch) {
        scratch.write("scan/cameras.txt", "1 PINHOLE 640 480 500 500 320 240\n");
        scratch.write("scan/images.txt", "1 1 0 0 0 -1 -2 -3 1 a.jpg\n\n");
        return scratch.write("scan/points3D.txt", "1 0 0 5 255 0 0 0\n").parent_path();
    }

    static glm::dvec3 eyeOf(const Scene& scene, std::string_view name) {
        return scene.cameras.find(name)->camera.pose().position;
    }

    /// The table, with the camera "Over" on its top, at (1, 2, 0).
    static Scene tableWithCamera(const std::filesystem::path& model) {
        Scene scene = openedScene(model);
        hang(scene, std::array{scene.cameras.add({.name = "Over", .camera = {.rig = Fps{{1, 2, 0}}}})},
             nodeNamed(scene, "Top").id);
        return scene;
    }

private slots:
    void aModelsCamerasAreAGroupAfterItsNodes() {
        const Scratch scratch;
        const Scene scene = openedScene(writeReconstruction(scratch));
        QCOMPARE(nodeNamed(scene, "Points").id, 2U);
        const Node& set = scene.nodes[scene.cameras.find("a.jpg")->mount.node];
        QVERIFY(set.id == 3 && set.parent == Model::root && set.cameraColor);
    }

    void aCameraFileIsAGroupWithItsName() {
        Progress progress;
        const Scratch scratch;
        const Scene scene = openFile(scratch.write("run.txt", "0 1 2 3 0 0 0 1\n"), progress, {.fov = 50}).scene;
        QVERIFY(scene.nodes.size() == 1 && scene.nodes[1].name == "run" && scene.nodes[1].cameraColor);
        QCOMPARE(scene.cameras.presets().at(0).mount.node, 1U);
    }

    void camerasFollowATransformThatIsEditedByHand() {
        const Scratch scratch;
        Scene scene = openedScene(writeReconstruction(scratch));
        scene.nodes.edit(Model::root).transform = Placement{{100, 0, 0}}.matrix();
        hang(scene, std::array{scene.cameras.add({.name = "Mine", .camera = {.rig = Fps{{101, 0, 0}}}})}, Model::root);
        const auto file = scratch.path("a.sightline");
        writeSceneFile(file, scene, {});
        Json json = Json::parse(readText(file));
        json["nodes"][0]["rotation"] = {0, 0, 90};
        const Scene edited = openedScene(scratch.write("a.sightline", json.dump()));
        VERIFY_CLOSE(eyeOf(edited, "a.jpg"), glm::dvec3(98, 1, 3), 1e-12);
        VERIFY_CLOSE(eyeOf(edited, "Mine"), glm::dvec3(100, 1, 0), 1e-12);
    }

    void ofVersion1OnlyPresetsThatStillStandAtAModelsCameraHangOnIt() {
        const Scratch scratch;
        writeReconstruction(scratch);
        const Scene scene = openedScene(scratch.write("old.sightline", R"({"format": "sightline-scene", "version": 1,
            "presets": [{"name": "Came along", "mode": "fps", "position": [12, 4, 6]},
                        {"name": "Left behind", "mode": "fps", "position": [1, 2, 3]}],
            "nodes": [{"id": 1, "model": "scan", "position": [10, 0, 0], "scale": [2, 2, 2], "ids": [[2, 2]]},
                      {"id": 3, "name": "Mine"}]})"));
        QVERIFY(nodeNamed(scene, "Points").id == 2 && nodeNamed(scene, "Mine").id == 3);
        QCOMPARE(presetsBelow(scene, Ids{1}), std::vector{scene.cameras.find("Came along")->id});
        QCOMPARE(eyeOf(scene, "Came along"), glm::dvec3(12, 4, 6));
        QCOMPARE(eyeOf(scene, "Left behind"), glm::dvec3(1, 2, 3));
    }

    void aCameraFollowsItsNodeIntoANewExport() {
        const Scratch scratch;
        const auto model = scratch.write("table.gltf", tableGltf());
        Scene scene = tableWithCamera(model);
        scratch.write("table.gltf", gltfOfTriangles(R"({"name": "Table", "children": [1, 2]}, {"name": "New"},
            {"name": "Top", "mesh": 1, "translation": [1, 1.7, 0]})"));
        Warnings warnings;
        Progress progress;
        scene = withModelFrom(scene, model, model, warnings, progress);
        VERIFY_CLOSE(eyeOf(scene, "Over"), glm::dvec3(1, 3, 0), 1e-12);
    }

    void aModelsUntouchedCamerasFollowItsNewExport() {
        const Scratch scratch;
        const auto model = writeReconstruction(scratch);
        const auto writeImages = [&](const std::string& place) {
            std::string text;
            for (const std::string id : {"1", "2", "3"})
                text.append(id)
                    .append(" 1 0 0 0 ")
                    .append(place)
                    .append(id)
                    .append(" 1 ")
                    .append(id)
                    .append(".jpg\n\n");
            scratch.write("scan/images.txt", text);
        };
        writeImages("0 0 -");
        Scene scene = openedScene(model);
        scene.cameras.edit(1).name = "Renamed";
        scene.cameras.edit(2).camera.lens.fov = 30;
        scene.nodes.edit(Model::root).transform = Placement{{100, 0, 0}}.matrix();
        carryCameras(scene);
        writeSceneFile(scratch.path("a.sightline"), scene, {});
        Json json = Json::parse(readText(scratch.path("a.sightline")));
        json["presets"][2]["fov"] = 30;
        writeImages("0 -7 -");

        const Scene opened = openedScene(scratch.write("a.sightline", json.dump()));
        VERIFY_CLOSE(eyeOf(opened, "Renamed"), glm::dvec3(100, 7, 1), 1e-12);
        VERIFY_CLOSE(eyeOf(opened, "2.jpg"), glm::dvec3(100, 0, 2), 1e-12);
        VERIFY_CLOSE(eyeOf(opened, "3.jpg"), glm::dvec3(100, 0, 3), 1e-12);
        Warnings warnings;
        Progress progress;
        const Scene reloaded = withModelFrom(scene, model, model, warnings, progress);
        VERIFY_CLOSE(eyeOf(reloaded, "3.jpg"), glm::dvec3(100, 7, 3), 1e-12);
    }

    void aCameraStaysWhereItIsIfItsNodeIsLost() {
        const Scratch scratch;
        writeSceneFile(scratch.path("a.sightline"), tableWithCamera(scratch.write("table.gltf", tableGltf())), {});
        scratch.write("table.gltf", gltfOfTriangles(R"({"name": "Table", "mesh": 0})"));
        const Opened opened = openedFile(scratch.path("a.sightline"));
        QCOMPARE(eyeOf(opened.scene, "Over"), glm::dvec3(1, 2, 0));
        VERIFY_CONTAINS(QString::fromStdString(opened.warnings.back()), "\"Over\" hung on");
    }

    void savingWhileAModelIsMissingKeepsItsIdsAndCameras() {
        const Scratch scratch;
        const auto file = scratch.path("a.sightline");
        Scene scene = tableWithCamera(scratch.write("table.gltf", tableGltf()));
        writeSceneFile(file, scene, {});
        std::filesystem::remove(scratch.path("table.gltf"));

        Scene without = openedScene(file);
        QCOMPARE(eyeOf(without, "Over"), glm::dvec3(1, 2, 0));
        QCOMPARE(without.nodes.add({.name = "Added"}), scene.nodes.add({.name = "Added"}));
        writeSceneFile(file, without, {});
        scratch.write("table.gltf", tableGltf());
        QCOMPARE(sceneDifference(openedScene(file), scene), "");
    }

    void aModelOfWhichNothingIsLeftIsNotNeeded_data() {
        QTest::addColumn<QStringList>("deleted");
        QTest::newRow("its top") << QStringList{"Table"};
        QTest::newRow("all but its groups") << QStringList{"Top", "Leg", "Leg", "Lamp"};
        QTest::newRow("all but its cameras") << QStringList{"Points"};
    }

    void aModelOfWhichNothingIsLeftIsNotNeeded() {
        QFETCH(QStringList, deleted);
        const Scratch scratch;
        const auto model =
            deleted[0] == "Points" ? writeReconstruction(scratch) : scratch.write("table.gltf", tableGltf());
        Scene scene = openedScene(model);
        for (const QString& name : deleted)
            removeNodes(scene, Ids{nodeNamed(scene, name.toStdString()).id});
        writeSceneFile(scratch.path("a.sightline"), scene, {});
        std::filesystem::remove_all(model);

        const Opened opened = openedFile(scratch.path("a.sightline"));
        QCOMPARE(opened.warnings, Warnings());
        QVERIFY(opened.scene.nodes.size() == scene.nodes.size() && opened.scene.cameras == scene.cameras);
        opened.scene.nodes.forEach([](const Node& node) { QVERIFY(!isPlaceholder(node)); });
    }

    void aFrameThatCannotBeInvertedIsRefused() {
        const Scratch scratch;
        const auto file = scratch.write("bad.sightline", R"({"format": "sightline-scene", "version": 2,
            "presets": [{"name": "Flat", "mode": "fps", "position": [0, 0, 0], "parent": 1,
                         "frame": [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 0, 0]]}], "nodes": [{"id": 1}]})");
        VERIFY_CONTAINS(errorOf([&] { openedFile(file); }), "presets[\"Flat\"].frame");
    }
};

SIGHTLINE_TEST(SceneMountsTest)

} // namespace sightline::test

#include "scene_mounts_test.moc"
