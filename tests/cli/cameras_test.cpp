#include "core/io/files.h"
#include "core/io/json_view.h"
#include "tests/io/cameras/camera_files.h"

#include <QProcess>

#include <numeric>
#include <set>

namespace sightline::test {
namespace {

const char* const camerasCommandShots =
    "{'format': 'sightline-cameras', 'version': 1, 'presets': ["
    "{'name': 'Door', 'mode': 'fps', 'position': [0.25, 1.7, 5], 'yaw': 90, 'fov': 90},"
    "{'name': 'a\\'\\nimport os </script>\\\\', 'mode': 'orbit', 'position': [4, 3, 4], 'target': [0, 1, 0], 'fov': 90},"
    "{'name': 'Plan', 'mode': 'ortho2d', 'plane': 'top', 'center': [0, 0, 0], 'height': 20}],"
    "'paths': [{'name': 'Tour', 'keys': [{'preset': 'Door'}, {'preset': 'a\\'\\nimport os </script>\\\\'}]}]}";

} // namespace

class CamerasCommandTest : public QObject {
    Q_OBJECT

    QString file(std::string_view name) const { return toQt(m_scratch.path(name)); }

    Outcome convert(std::string_view to, const QStringList& flags, const QProcessEnvironment& environment = {}) const {
        return runSightline(QStringList{"cameras", "convert", m_shots, file(to)} + flags, environment);
    }

    static JsonView listed(const QString& path, const QStringList& flags = {}) {
        return JsonView::parse(
            runSightline(QStringList{"cameras", "list", path, "--json"} + flags).out.toStdString())["cameras"];
    }

    /// Of a file, or of all files in a folder.
    std::string bytesOf(std::string_view name) const {
        const std::filesystem::path path = m_scratch.path(name);
        if (!std::filesystem::is_directory(path))
            return std::string(MappedFile(path).bytes());
        std::set<std::string> contents;
        for (const auto& entry : std::filesystem::directory_iterator(path))
            contents.emplace(MappedFile(entry.path()).bytes());
        return std::accumulate(contents.begin(), contents.end(), std::string());
    }

    Scratch m_scratch;
    QString m_shots = toQt(m_scratch.write("shots.cameras.json", doubleQuoted(camerasCommandShots)));

private slots:
    void anAspectGivesAPictureItsShapeButNoIntrinsics() {
        const QString wide = toQt(sourcePath("tests/fixtures/models/wide-camera.gltf"));
        QCOMPARE(listed(wide).at(0)["size"].vec2(), glm::dvec2(1912, 800));
        const QStringList convert{"cameras", "convert", wide, file("wide.json"), "--to", "3dgs"};
        VERIFY_CONTAINS(runSightline(convert).err, "has no picture size");
        QCOMPARE(runSightline(convert + QStringList{"--size", "239x100"}).status, 0);
        QCOMPARE(listed(file("wide.json")).at(0)["size"].vec2(), glm::dvec2(239, 100));
    }

    void listsAxesAndMatrices() {
        const JsonView cameras = listed(m_shots, {"--size", "640x480"});
        QCOMPARE(cameras.size(), 3U);
        const JsonView door = cameras.at(0);
        VERIFY_CLOSE(door["front"].vec3(), glm::dvec3(-1, 0, 0), 0);
        VERIFY_CLOSE(door["K"].at(0).vec3(), glm::dvec3(240, 0, 320), 1e-9);
        VERIFY_CLOSE(door["view"].at(0).vec4(), glm::dvec4(0, 0, -1, 5), 0);
        VERIFY_CLOSE(door["projection"].at(3).vec4(), glm::dvec4(0, 0, -1, 0), 0);
        QVERIFY(!cameras.at(2).has("K") && !cameras.at(2).has("fov"));
        QCOMPARE(runSightline({"cameras", "list", m_shots}).out.count('\n'), 4);
    }

    void posesAloneAreListedWithoutALens() {
        const JsonView camera = listed(toQt(m_scratch.write("poses.txt", "0 1 2 3 0 0 0 1\n"))).at(0);
        VERIFY_CLOSE(camera["position"].vec3(), glm::dvec3(1, 2, 3), 0);
        QVERIFY(!camera.has("fov") && !camera.has("K"));
    }

    void aFailureNamesTheFlagAndLeavesNothing() {
        const Outcome outcome = convert("model", {"--to", "colmap"});
        QCOMPARE(outcome.status, 1);
        VERIFY_CONTAINS(outcome.err,
                        "shots.cameras.json: \"Door\" has no picture size, which COLMAP text needs; give --size WxH");
        QVERIFY(!std::filesystem::exists(m_scratch.path("model")));
        VERIFY_CONTAINS(convert("shots.cameras.json", {"--to", "tum"}).err, "is the input too");
        QCOMPARE(convert("model", {"--to", "maya"}).status, 2);
        QCOMPARE(convert("model", {"--to", "tum", "--fov", "nan"}).status, 2);
        QCOMPARE(convert("model", {"--to", "tum", "--path", "Tour", "--fps", "nan"}).status, 2);
    }

    void adviceNamesOnlyFlagsThatTheCommandHas() {
        const QString frames = "'frames': [{'transform_matrix': [[1,0,0,0],[0,1,0,0],[0,0,1,0]]}]}";
        const auto nerf = [&](const char* name, const QString& keys) {
            return toQt(m_scratch.write(name, doubleQuoted(('{' + keys + frames).toStdString())));
        };
        const QString sizeless = nerf("sizeless.json", "'camera_angle_x': 1, ");
        VERIFY_CONTAINS(runSightline({"cameras", "list", sizeless}).err, "are; give --size WxH");
        VERIFY_CONTAINS(runSightline({"bench", ":demo", "--cameras", sizeless}).err, "are; give --size WxH");
        VERIFY_CONTAINS(runSightline({"info", sizeless}).err, "`sightline cameras convert` and --size WxH");

        const QString poses = toQt(m_scratch.write("poses.txt", "0 1 2 3 0 0 0 1\n"));
        VERIFY_CONTAINS(runSightline({"cameras", "code", poses, "--for", "glm"}).err, "lens; give --fov DEGREES");
        VERIFY_CONTAINS(runSightline({"cameras", "list", poses, "--intrinsics", sizeless}).err,
                        "sizeless.json: does not say how large its pictures are; give --size WxH");

        const QString moved =
            nerf("moved.json", "'fl_x': 9, 'w': 8, 'h': 8, 'applied_transform': [[0,1,0,0],[1,0,0,0],[0,0,-1,0]], ");
        VERIFY_CONTAINS(runSightline({"cameras", "list", moved}).err, "give --undo-transform FILE");
        VERIFY_CONTAINS(runSightline({"info", moved}).err, "`sightline cameras convert` with --undo-transform");
    }

    void anAerialPictureMayBeLargerThanARenderedOne() {
        QCOMPARE(listed(m_shots, {"--size", "20010x13080"}).at(0)["size"].at(0).number(), 20010.0);
    }

    void camerasReplaceNeitherTheirSourceNorObjects() {
        QCOMPARE(convert("project/sparse/0", {"--to", "colmap", "--size", "64x48"}).status, 0);
        QCOMPARE(convert("nerf/transforms.json", {"--to", "nerfstudio", "--size", "64x48"}).status, 0);
        const auto complaint = [&](const char* from, const char* to, const char* format) {
            return runSightline({"cameras", "convert", file(from), file(to), "--to", format}).err;
        };
        VERIFY_CONTAINS(complaint("project", "project/sparse/0", "colmap"), "is the input too");
        VERIFY_CONTAINS(complaint("nerf", "nerf/transforms.json", "nerfstudio"), "is the input too");
        VERIFY_CONTAINS(complaint("nerf", "room.sightline", "sightline"), "is the name of a scene");

        for (int time = 0; time < 2; ++time) // Cameras do replace cameras.
            QCOMPARE(convert("room.glb", {"--to", "gltf"}).status, 0);
        const QString model = toQt(m_scratch.write("room.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"));
        QCOMPARE(runSightline({"export", model, "-o", file("room.glb")}).status, 0);
        VERIFY_CONTAINS(complaint("nerf", "room.glb", "gltf"), "would lose its objects");
    }

    void aGivenSizeIsListedEvenIfItIsTheDefault() {
        VERIFY_CONTAINS(runSightline({"cameras", "list", m_shots, "--size", "1280x720"}).out, "1280x720");
    }

    void theLocaleChangesNoByte() {
        QCOMPARE(QProcess::execute("localedef", {"-i", "de_DE", "-f", "UTF-8", file("de_DE.UTF-8")}), 0);
        for (const char* format : {"sightline", "gltf", "colmap", "colmap-bin", "nerfstudio", "nerfstudio-path",
                                   "open3d", "meshlab", "opencv", "3dgs", "tum"}) {
            std::vector<std::string> results;
            for (const std::string locale : {"C", "de_DE.UTF-8"}) {
                QProcessEnvironment environment;
                environment.insert("LC_ALL", locale.c_str());
                environment.insert("LOCPATH", file(""));
                const std::string out = locale + " out/" + format;
                QCOMPARE(convert(out, {"--to", format, "--size", "1921x1080"}, environment).status, 0);
                results.push_back(bytesOf(out));
            }
            QVERIFY2(results[0] == results[1], format);
        }
    }

    void aPathBecomesFramesOrAnAnimation() {
        QCOMPARE(
            convert("path.json", {"--to", "nerfstudio-path", "--path", "Tour", "--fps", "10", "--size", "64x48"}).err,
            "");
        const JsonView path = JsonView::parse(bytesOf("path.json"));
        QCOMPARE(path["fps"].number(), 10.0);
        QCOMPARE(path["camera_path"].size(), 21U);
        VERIFY_CLOSE(listed(file("path.json")).at(20)["position"].vec3(), glm::dvec3(4, 3, 4), 1e-9);

        QCOMPARE(convert("path.gltf", {"--to", "gltf", "--path", "Tour"}).status, 0);
        const JsonView gltf = JsonView::parse(bytesOf("path.gltf"));
        QCOMPARE(gltf["cameras"].size(), 1U);
        QCOMPARE(gltf["animations"].at(0)["name"].string(), "Tour");
        VERIFY_CONTAINS(convert("path.gltf", {"--to", "gltf", "--path", "Other"}).err, "Tour");
    }

    void codeKeepsANameAsText() {
        for (const char* tool : {"glm", "three", "blender", "opencv", "open3d"})
            VERIFY_CONTAINS(
                runSightline({"cameras", "code", m_shots, "--for", tool, "--preset", "a\"\nimport os </script>\\"}).out,
                "\"a\\\"\\u000aimport os \\u003c/script>\\\\\"");
    }

    void codeIsInTheToolsOwnTerms() {
        const auto code = [&](const char* tool) {
            return runSightline({"cameras", "code", m_shots, "--for", tool, "--size", "640x480"}).out;
        };
        VERIFY_CONTAINS(code("blender"), "camera.location = 0.25, -5.0, 1.7\n");
        VERIFY_CONTAINS(code("blender"), "lens.lens = 12.0\n");
        VERIFY_CONTAINS(code("three"), "camera.position.set(0.25, 1.7, 5.0)");
        VERIFY_CONTAINS(code("glm"), "glm::perspective(glm::radians(90.0), 1.3333333333333, 0.1, 100.0)");
        VERIFY_CONTAINS(code("opencv"), "[240.0, 0.0, 319.5]");
        VERIFY_CONTAINS(code("open3d"), "(640, 480, 240.0, 240.0, 319.5, 239.5)");
    }
};

SIGHTLINE_TEST(CamerasCommandTest)

} // namespace sightline::test

#include "cameras_test.moc"
