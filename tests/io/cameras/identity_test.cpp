#include "core/camera/projection.h"
#include "core/io/cameras/colmap_model.h"
#include "core/io/json_view.h"
#include "core/io/models/model_formats.h"
#include "core/io/open.h"
#include "core/io/scene_file.h"
#include "core/scene/coordinates.h"
#include "tests/io/cameras/camera_files.h"

#include <glm/ext/matrix_transform.hpp>

namespace sightline::test {

/// What a camera file has beyond its cameras comes through an export to the same tool.
class CameraIdentityTest : public QObject {
    Q_OBJECT

    static constexpr const char* pose = "'transform_matrix': [[1,0,0,0],[0,1,0,0],[0,0,1,0]]";

    static ColmapModel wholeModel(const std::filesystem::path& folder) {
        ColmapBuilder builder(true);
        Warnings warnings;
        parseColmapModel(findColmapModel(folder).value(), builder, warnings);
        std::ranges::sort(builder.whole().images, {}, &ColmapImage::id);
        return builder.whole();
    }

    static std::filesystem::path writeTransforms(const CameraFiles& files, const std::string& keys,
                                                 const std::vector<std::string>& frames) {
        std::string text = "{'w': 640, 'h': 480, 'fl_x': 500, " + keys + "'frames': [";
        for (const std::string& frame : frames)
            text += '{' + frame + ", " + pose + "},";
        text.back() = ']';
        return files.write("in/transforms.json", doubleQuoted(text + '}'));
    }

    static std::filesystem::path writeReconstruction(const CameraFiles& files) {
        files.write("in/cameras.txt", "4 SIMPLE_PINHOLE 8 8 8 4 4\n9 SIMPLE_PINHOLE 8 8 8 4 4\n");
        files.write("in/images.txt", "30 1 0 0 0 0 0 2 4 a.png\n4 4 7 1 1 -1\n20 1 0 0 0 1 0 2 9 b.png\n8 4 7\n"
                                     "10 1 0 0 0 0 1 2 9 c.png\n4 8 7\n");
        return files.write("in/points3D.txt", "7 0 0 0 9 9 9 0.5 30 0 20 0 10 0\n");
    }

    static QString textOf(const std::filesystem::path& file) { return QString::fromStdString(readText(file)); }

private slots:
    void sceauxKeepsIdsLensesAndTracksThroughASavedScene() {
        SKIP_WITHOUT_PUBLIC_DATA();
        const ColmapModel before = wholeModel(publicData("cameras/colmap/sceaux_text"));
        for (const auto& [from, to] : {std::pair{"sceaux_text", "colmap-bin"}, {"sceaux_binary", "colmap"}}) {
            CameraFiles files;
            Progress progress;
            writeSceneFile(files.path("s.sightline"), openFile(publicData("cameras/colmap") / from, progress).scene,
                           {});
            const ColmapModel after = wholeModel(files.save(openFile(files.path("s.sightline"), progress).scene, to));
            QCOMPARE(after.lenses.size(), before.lenses.size());
            QCOMPARE(after.images.size(), before.images.size());
            for (size_t i = 0; i < after.images.size(); ++i) {
                QCOMPARE(after.images[i].id, before.images[i].id);
                QCOMPARE(after.images[i].name, before.images[i].name);
                QCOMPARE(after.images[i].lens, before.images[i].lens);
                QVERIFY(std::ranges::equal(after.images[i].observations, before.images[i].observations, {},
                                           &ColmapObservation::point, &ColmapObservation::point));
            }
            size_t observations = 0;
            for (const ColmapPoint& point : after.points)
                observations += point.track.size();
            QCOMPARE(observations, 37'123U);
        }
    }

    void tracksFollowAMoveAndLoseADeletedCamera() {
        CameraFiles files;
        Scene scene = files.read(writeReconstruction(files));
        scene.cameras.erase(std::array{scene.cameras.find("b.png")->id});
        transformWorld(scene, glm::translate(glm::dmat4(1), {5, 0, 0}));
        const auto out = files.save(scene, "colmap");
        VERIFY_CONTAINS(textOf(out / "cameras.txt"), "\n4 SIMPLE_PINHOLE 8 8 8 4 4\n9 SIMPLE_PINHOLE 8 8 8 4 4\n");
        VERIFY_CONTAINS(textOf(out / "images.txt"), " 4 a.png\n4 4 7 1 1 -1\n10 ");
        VERIFY_CONTAINS(textOf(out / "points3D.txt"), "\n7 5 0 0 9 9 9 0.5 30 0 10 0\n");
    }

    void aSourceThatIsGoneIsNamed() {
        CameraFiles files;
        const Scene scene = files.read(writeReconstruction(files));
        std::filesystem::remove_all(files.path("in"));
        QCOMPARE(wholeModel(files.save(scene, "colmap")).images.size(), 3U);
        VERIFY_CONTAINS(files.told(), "Ids and observations are left out");
    }

    void missingPhotosAreNamed() {
        CameraFiles files;
        files.read(writeReconstruction(files));
        VERIFY_CONTAINS(files.told(), "The photos are missing");
        files.write("images/a.png", "photo");
        files.read(files.path("in"));
        VERIFY_CONTAINS(files.told(), "2 photos are missing");
        files.write("images/b.png", "photo");
        files.write("images/c.png", "photo");
        files.read(files.path("in"));
        QCOMPARE(files.told(), "");
    }

    void aListOfDistortionParametersIsRead() {
        CameraFiles files;
        const Scene scene = files.read(writeTransforms(files, "'distortion_params': [-0.2, 0.05, 0, 0, 0.001, 0.002], ",
                                                       {"'file_path': 'images/a.png'"}));
        VERIFY_CONTAINS(textOf(files.save(scene, "colmap") / "cameras.txt"),
                        "OPENCV 640 480 500 500 320 240 -0.2 0.05 0.001 0.002\n");
    }

    void aTermInTheEighthPowerIsFitted() {
        CameraFiles files;
        const Scene scene = files.read(writeTransforms(files, "'k1': -0.1, 'k4': 0.05, ", {"'file_path': 'a'"}));
        const Projection projection = projectionOf(scene.cameras.presets().at(0).camera, {640, 480});
        for (int step = 1; step <= 8; ++step) { // At the corner, k4 alone is 3 px.
            const double r = step / 10.0;
            const glm::dvec2 point = glm::dvec2(0.8, 0.6) * r;
            VERIFY_CLOSE(projection.project({point.x, -point.y, -1}),
                         glm::dvec2(320, 240) + 500.0 * point * (1 - 0.1 * r * r + 0.05 * std::pow(r, 8)), 0.06);
        }
    }

    void aNameWithASpaceGetsABinaryModelToo() {
        CameraFiles files;
        files.hints.size = {8, 8};
        for (int time = 0; time < 2; ++time)
            files.save(sceneWithPresets({{.name = "Camera 1"}}), "colmap", "out");
        QCOMPARE(wholeModel(files.path("out/images.bin")).images.at(0).name, "Camera 1");
        files.save(sceneWithPresets({{.name = "Door"}}), "colmap", "out");
        QCOMPARE(wholeModel(files.path("out")).images.at(0).name, "Door");
    }

    void otherFieldsAreKeptAndTheirPathsStillLead() {
        CameraFiles files;
        Scene scene = files.read(writeTransforms(files, "'aabb_scale': 16, 'ply_file_path': 'pc.ply', ",
                                                 {"'file_path': 'images/a.png', 'depth_file_path': 'depth/a.png'"}));
        const JsonView json = JsonView::parse(readText(files.save(scene, "nerfstudio", "out/transforms.json")));
        QCOMPARE(json["aabb_scale"].number(), 16.0);
        QCOMPARE(json["ply_file_path"].string(), "../in/pc.ply");
        QCOMPARE(json["frames"].at(0)["depth_file_path"].string(), "../in/depth/a.png");
        files.save(scene, "colmap");
        VERIFY_CONTAINS(files.told(), "cannot hold the other fields");

        files.write("in/pc.ply", "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nproperty float y\n"
                                 "property float z\nend_header\n1 2 3\n");
        VERIFY_CONTAINS(errorOf([&] { files.save(scene, "tum", "in/pc.ply"); }), "pc.ply: is ");
        transformWorld(scene, glm::translate(glm::dmat4(1), {5, 0, 0}));
        const JsonView moved = JsonView::parse(readText(files.save(scene, "nerfstudio", "out/transforms.json")));
        Progress progress;
        const Scene cloud = readModel(files.path("out") / moved["ply_file_path"].string(), files.warnings, progress);
        VERIFY_CLOSE(flatten(cloud)->bounds.min, glm::dvec3(6, 2, 3), 1e-6);
    }

    void aRigsFoldersKeepItsNamesApart() {
        CameraFiles files;
        for (const std::string start : {"'file_path': '", "'file_path': './images/"}) {
            const Scene scene = files.read(
                writeTransforms(files, "'aabb_scale': 4, ", {start + "left/000.png'", start + "right/000.png'"}));
            const ColmapModel model = wholeModel(files.save(scene, "colmap"));
            QCOMPARE(model.images.at(0).name, "left/000.png");
            QCOMPARE(model.images.at(1).name, "right/000.png");
        }
    }
};

SIGHTLINE_TEST(CameraIdentityTest)

} // namespace sightline::test

#include "identity_test.moc"
