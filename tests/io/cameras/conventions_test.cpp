#include "core/io/json_view.h"
#include "tests/io/cameras/camera_files.h"

#include <QImage>

namespace sightline::test {
namespace {

const std::string conventionOpenCv =
    "%YAML:1.0\nimage_width: 640\nimage_height: 480\ncamera_matrix: !!opencv-matrix\n"
    "   rows: 3\n   cols: 3\n   dt: d\n   data: [ 500., 0., 319.5, 0., 500.,\n       239.5, 0., 0., 1. ]\n";
const std::string conventionOpen3d =
    "{\"class_name\": \"PinholeCameraParameters\", \"extrinsic\": [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1], \"intrinsic\": "
    "{\"width\": 640, \"height\": 480, \"intrinsic_matrix\": [500,0,0, 0,400,0, 400,200,1]}}";

std::string conventionTransforms(const std::string& keys,
                                 const std::string& matrix = "[[1,0,0,1],[0,0,-1,2],[0,1,0,3],[0,0,0,1]]") {
    return doubleQuoted("{" + keys + ", 'frames': [{'file_path': './train/r_0', 'transform_matrix': " + matrix + "}]}");
}

} // namespace

class CameraConventionsTest : public QObject {
    Q_OBJECT

    static JsonView jsonAt(const std::filesystem::path& file) { return JsonView::parse(readText(file)); }

private slots:
    void halfAPixelIsAddedAndTakenAway() {
        CameraFiles files;
        const Scene scene = files.parse(conventionOpenCv);
        VERIFY_CONTAINS(QString::fromStdString(readText(files.save(scene, "colmap") / "cameras.txt")),
                        "PINHOLE 640 480 500 500 320 240\n");
        const JsonView nerf = jsonAt(files.save(scene, "nerfstudio"));
        QCOMPARE(nerf["cx"].number(), 320.0);
        QCOMPARE(nerf["cy"].number(), 240.0);
        const JsonView open3d =
            jsonAt(files.save(scene, "open3d"))["parameters"].at(0)["intrinsic"]["intrinsic_matrix"];
        QCOMPARE(open3d.numbers(9), (std::vector<double>{500, 0, 0, 0, 500, 0, 319.5, 239.5, 1}));
    }

    void posesUnderOtherKeysAreNotDroppedInSilence() {
        CameraFiles files;
        files.parse(conventionOpenCv);
        QCOMPARE(files.told(), "");
        files.parse(conventionOpenCv + "rvecs: [[0, 0, 0]]\ntvecs: [[1, 2, 3]]\n");
        VERIFY_CONTAINS(files.told(), "tvecs is not read");
    }

    void thePrincipalPointIsKeptOrMissed() {
        CameraFiles files;
        const Projection view = ownView(files.first(conventionOpen3d));
        VERIFY_CLOSE(view.project({0, 0, 5}) - 0.5, glm::dvec2(400, 200), 1e-9);
        VERIFY_CLOSE(view.project({1, 1, 5}) - 0.5, glm::dvec2(500, 280), 1e-9);
        files.save(files.parse(conventionOpen3d), "gltf");
        QCOMPARE(files.told().count("principal point"), 1);
    }

    void gltfHasTheVerticalAngleAndNoSize() {
        CameraFiles files;
        const Scene scene = files.parse(doubleQuoted(
            "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [{'camera': 0}], 'cameras': [{'type': "
            "'perspective', 'perspective': {'yfov': 1.0471976, 'aspectRatio': 1.7777778, 'znear': 0.1}}]}"));
        const Lens& lens = scene.cameras.presets().at(0).camera.lens;
        VERIFY_CLOSE(lens.fov, 60.0, 1e-5);
        VERIFY_CLOSE(lens.horizontalFov(16.0 / 9), 91.49, 0.005);
        VERIFY_CONTAINS(errorOf([&] { files.save(scene, "3dgs"); }), "has no picture size");
        files.hints.size = {1920, 1080};
        VERIFY_CLOSE(jsonAt(files.save(scene, "3dgs")).at(0)["fx"].number(), 935.31, 0.005);
    }

    void worldTransformsAreToldAppliedAndUndone() {
        CameraFiles files;
        const auto source =
            files.write("transforms.json",
                        conventionTransforms(
                            "'fl_x': 50, 'w': 64, 'h': 48, 'applied_transform': [[0,1,0,0],[1,0,0,0],[0,0,-1,0]]"));
        const auto trained = files.write("dataparser_transforms.json",
                                         doubleQuoted("{'transform': [[1,0,0,10],[0,1,0,0],[0,0,1,0]], 'scale': 0.5}"));
        const auto pose = [&](const std::filesystem::path& file) {
            return files.read(file).cameras.presets().at(0).camera.pose();
        };
        VERIFY_CLOSE(pose(source).position, glm::dvec3(1, 2, 3), 0);
        const QString told = files.told();
        VERIFY_CONTAINS(told, "has an applied_transform");
        VERIFY_CONTAINS(told, "dataparser_transforms.json");
        QVERIFY(!told.contains(" --")); // The window shows these too.

        files.hints = {.undoTransform = source};
        VERIFY_CLOSE(pose(source).position, glm::dvec3(2, 1, -3), 1e-12);
        VERIFY_CLOSE(pose(source).front(), glm::dvec3(1, 0, 0), 1e-12);
        const auto original = files.save(files.read(source), "colmap");
        files.hints = {.applyTransform = source};
        VERIFY_CLOSE(pose(original).position, glm::dvec3(1, 2, 3), 1e-12);

        files.hints = {.applyTransform = trained}; // It includes the applied transform, which must not count twice.
        VERIFY_CLOSE(pose(source).position, glm::dvec3(6, 0.5, -1.5), 1e-12);
        const auto path = files.save(files.read(source), "nerfstudio-path");
        files.hints = {.undoTransform = trained};
        VERIFY_CLOSE(pose(path).position, glm::dvec3(2, 1, -3), 1e-12);
    }

    void aSyntheticSceneTakesItsSizeFromItsPhotosOrAsks() {
        CameraFiles files;
        const std::string text = conventionTransforms("'camera_angle_x': 1.5707963267948966");
        VERIFY_CONTAINS(files.errorIn(text), "cameras.any: does not say how large its pictures are");
        const auto photo = files.write("train/r_0.png", "");
        QImage picture(80, 60, QImage::Format_RGB32);
        picture.fill(0);
        QVERIFY(picture.save(toQt(photo)));
        const Preset preset = files.first(text);
        QCOMPARE(preset.name, "r_0");
        QVERIFY(preset.photo == photo);
        VERIFY_CLOSE(ownView(preset).project({2, 4, 4}), glm::dvec2(60, 10), 1e-9);
        VERIFY_CLOSE(preset.camera.worldUp, zUp, 0);
    }

    void theCamerasOfARigKeepTheirFolders() {
        CameraFiles files;
        std::string text = conventionTransforms("'fl_x': 50, 'w': 64, 'h': 48, 'format': 2");
        QCOMPARE(files.first(text.replace(text.find("train"), 5, "images/left")).name, "left/r_0");
    }

    void posesAloneNeedALens() {
        const std::string log = "0 0 1\n1 0 0 1\n0 1 0 2\n0 0 1 3\n0 0 0 1\n";
        for (const std::string& text :
             {log, std::string("# t\n1403636580.06356 1 2 3 0 0 0 1\n"),
              std::string("timestamp,tx,ty,tz,qx,qy,qz,qw\r5,1,2,3,0,0,0,1\r"),
              doubleQuoted("'time','x','y','z','qx','qy','qz','qw'\n'5','1','2','3','0','0','0','1'\n"),
              std::string("5,5;1,0;2,0;3;0;0;0;1\n"),
              std::string("# TUM trajectory, format: <t> <x> <y> <z> <qx> <qy> <qz> <qw>0 1 2 3 0 0 0 1\n")}) {
            CameraFiles files;
            VERIFY_CONTAINS(files.errorIn(text), "holds poses but no lens");
            files.hints.intrinsics = files.write("lens.json", conventionOpen3d);
            VERIFY_CLOSE(ownView(files.first(text)).project({2, 3, 8}), glm::dvec2(500.5, 280.5), 1e-9);
        }
    }

    void meshlabNegatesThePositionAndCountsFromTheBottom() {
        const auto base64 = [](const auto& values) {
            return QByteArray(reinterpret_cast<const char*>(values.data()), sizeof(values)).toBase64().toStdString();
        };
        const std::string text =
            "TranslationVector='-1 -2 -3 1' RotationMatrix='0 0 -1 0 0 1 0 0 1 0 0 0 0 0 0 1 ' FocalMm='50' "
            "PixelSizeMm='0.1 0.125' ViewportPx='640 480' CenterPx='300 200' CameraType='0'";
        const std::string binary =
            "BinaryData='1' TranslationVector='" + base64(std::array<float, 3>{-1, -2, -3}) + "' RotationMatrix='" +
            base64(std::array<float, 16>{0, 0, -1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1}) + "' FocalMm='" +
            base64(std::array{50.0}) + "' PixelSizeMm='" + base64(std::array{0.1, 0.125}) + "' ViewportPx='" +
            base64(std::array{640, 480}) + "' CenterPx='" + base64(std::array{300.0F, 200.0F}) + "'";
        for (const std::string& attributes : {text, binary}) {
            CameraFiles files;
            const Scene scene = files.parse("<!DOCTYPE ViewState>\n<project><VCGCamera " + attributes + "/></project>");
            for (const Scene& each : {scene, files.read(files.save(scene, "meshlab", "view.xml"))})
                VERIFY_CLOSE(ownView(each.cameras.presets().at(0)).project({-4, 3, 2}), glm::dvec2(400, 200), 1e-9);
        }
    }

    void splattingRotationsLeadToTheWorld() {
        CameraFiles files;
        const Preset preset =
            files.first(doubleQuoted("[{'id': 0, 'img_name': 'a', 'width': 640, 'height': 480, 'position': [1,2,3], "
                                     "'rotation': [[0,0,1],[0,1,0],[-1,0,0]], 'fy': 400, 'fx': 500}]"));
        VERIFY_CLOSE(ownView(preset).project({6, 3, 2}), glm::dvec2(420, 320), 1e-9);
    }

    void anOpen3dViewLooksAgainstItsFront() {
        CameraFiles files;
        const Camera camera =
            files
                .first(doubleQuoted(
                    "{'class_name': 'ViewTrajectory', 'trajectory': [{'lookat': [1,0,0], 'front': [0,0,1], 'up': [0,1,0], "
                    "'zoom': 0.5, 'field_of_view': 90, 'boundingbox_min': [0,0,0], 'boundingbox_max': [2,8,4]}]}"))
                .camera;
        VERIFY_CLOSE(camera.pose().position, glm::dvec3(1, 0, 4), 1e-12);
        VERIFY_CLOSE(std::get<Orbit>(camera.rig).target, glm::dvec3(1, 0, 0), 1e-12);
    }

    void aTiltedWorldGetsItsUpFromLevelCameras() {
        const glm::dvec3 up = glm::normalize(glm::dvec3(1, -2, 3));
        std::vector<Preset> presets;
        presets.reserve(12);
        for (int i = 0; i < 12; ++i) // A few are portraits.
            presets.push_back(
                {.camera = withWorldUp(
                     {.rig = Fps{{}, 10.0 * i, -25, i % 5 == 4 ? 90.0 : 0}, .worldUp = up, .size = glm::ivec2(64, 48)},
                     yUp)});
        CameraFiles files;
        VERIFY_CLOSE(files.read(files.save(sceneWithPresets(presets), "colmap")).up, up, 0.02);
    }

    void badFilesNameThePlaceAndTheCause() {
        CameraFiles files;
        files.hints = {.fov = 45};
        const std::string lens = "'fl_x': 50, 'w': 64, 'h': 48";
        const std::vector<std::pair<std::string, const char*>> cases{
            {" \n", "cameras.any: is empty"},
            {"hello", "is not a model, a scene or a camera file"},
            {std::string(100'000, '['), "not valid JSON"},
            {doubleQuoted("{'frames': []}"), "holds no cameras"},
            {conventionTransforms(lens, "[[1,0,0,0],[0,1,0,0],[0,0,-1,0]]"), "frames[0]: the rotation is mirrored"},
            {conventionTransforms(lens, "[[1,0,0,0],[0,1,0,0],[0,0,1,0],[1,2,3,1]]"), "is it transposed?"},
            {conventionTransforms(lens, "[[0,0,0,0],[0,0,0,0],[0,0,0,0]]"), "not at right angles"},
            {conventionTransforms("'camera_angle_x': 60, 'w': 64, 'h': 48"), "camera_angle_x: expected radians"},
            {conventionTransforms("'fl_x': 50, 'w': 4e9, 'h': 48"), "w: expected a whole number"},
            {"0 1 2 3 0 0 0 1\n1 1 2 3 0 0 1\n",
             "line 2: the numbers of a TUM pose (timestamp tx ty tz qx qy qz qw): 8 expected, 7 found"},
            {"#timestamp, p_x, p_y, p_z, q_w, q_x, q_y, q_z\n0,1,2,3,1,0,0,0\n", "line 1: the quaternion has w first"},
            {"time,ty,tx,tz,qx,qy,qz,qw\n0,1,2,3,0,0,0,1\n", "line 1: expected a pose, or a header with just"},
            {conventionOpenCv + "rvec: [1,0,0, 0,1,0, 0,0,1]\ntvec: [1,2,3]\n", "rvec: expected 3 numbers, found 9"},
            {"0 0 1\n1 0 0 1\n0 1 0 2\n", "ends inside a matrix"},
            {conventionOpenCv.substr(0, conventionOpenCv.size() - 12), "not valid YAML"},
            {"%YAML:1.0\nimage_width: 640\n", "camera_matrix: is missing"},
            {"camera_matrix: " + std::string(5000, '['), "not valid YAML"},
            {conventionOpenCv + "extrinsic_parameters: [1, 2, 3, 4]\n",
             "extrinsic_parameters: expected 6 numbers for each view"},
            {"<project>\n<VCGCamera ViewportPx='640'/></project>", "line 2: ViewportPx: expected 2 numbers"},
            {"<!DOCTYPE x [<!ENTITY a 'b'>]><MeshLabProject>&a;</MeshLabProject>", "declares XML entities"}};
        for (const auto& [text, cause] : cases)
            VERIFY_CONTAINS(files.errorIn(text), cause);
    }

    void publicFilesGiveTheirCameras() {
        SKIP_WITHOUT_PUBLIC_DATA();
        CameraFiles files;
        files.hints = {.size = glm::ivec2(800, 800), .fov = 45};
        const auto read = [&](const std::string& file) {
            return files.read(publicData("cameras/" + file)).cameras.presets();
        };
        for (const auto& [file, count] : {std::pair{"open3d/intrinsic_primesense.json", 1U},
                                          {"open3d/legacy_trajectory_depth_syn_camera.json", 1U},
                                          {"opencv/left_intrinsics.yml", 13U},
                                          {"opencv/tutorial_camera_charuco.yml", 1U},
                                          {"nerfstudio/camera_path_legacy_viewer.json", 96U},
                                          {"nerfstudio/transforms_first3.json", 3U},
                                          {"tum/mh01_vislam_first18.txt", 18U},
                                          {"nerf_synthetic/lego_transforms_train.json", 1U}})
            QCOMPARE(read(file).size(), count);
        VERIFY_CLOSE(read("open3d/camera_trajectory.json").at(0).camera.lens.fov, 60.0, 1e-9);
        const std::vector<Preset> bowl = read("nerf_synthetic/bowl_transforms_val.json");
        QCOMPARE(bowl.size(), 100U);
        for (const Preset& preset : bowl) { // All aim at the origin, level about +Z.
            VERIFY_CLOSE(ownView(preset).project({0, 0, 0}), glm::dvec2(400), 0.01);
            VERIFY_CLOSE(preset.camera.worldUp, zUp, 0);
        }
    }
};

SIGHTLINE_TEST(CameraConventionsTest)

} // namespace sightline::test

#include "conventions_test.moc"
