#include "core/camera/view.h"
#include "core/scene/paths.h"
#include "tests/io/models/fbx_draft.h"

#include <bit>
#include <numbers>

namespace sightline::test {

/// FBX cameras, and animated cameras in FBX and glTF.
class ModelCamerasTest : public QObject {
    Q_OBJECT

    static constexpr int64_t ticksInASecond = 46'186'158'000;

    static Camera firstCamera(const LoadedModel& model) { return model.scene.cameras.presets().at(0).camera; }

    /// On a film of 2 by 1 inches, for a square picture unless `lens` says otherwise.
    static Camera cameraWith(const std::string& lens, const char* creator = "") {
        Json all{{"FilmWidth", 2.0},      {"FilmHeight", 1.0},   {"AspectWidth", 500.0},
                 {"AspectHeight", 500.0}, {"FocalLength", 25.4}, {"ApertureMode", 3}};
        all.update(Json::parse(lens));
        FbxDraft draft;
        draft.creator = creator;
        draft.addCamera(all.dump());
        return firstCamera(draft.load());
    }

    /// The picture's width and height one metre from the eye.
    static glm::dvec2 spreadOf(const Camera& camera) {
        return camera.lens.spread() * glm::dvec2(camera.lens.pixelAspect * camera.size->x / camera.size->y, 1);
    }

    /// Of two seconds. Returns its layer.
    static int addTake(FbxDraft& draft, const std::string& name = "Take") {
        return draft.add("AnimationLayer", "",
                         draft.add("AnimationStack", name, -1, Json{{"LocalStop", 2 * ticksInASecond}}.dump()));
    }

    /// With a key each second.
    static void animate(FbxDraft& draft, int layer, int object, const char* property, const char* channel,
                        const std::vector<double>& values, Json curve = Json::object()) {
        for (size_t i = 0; i < values.size(); ++i)
            curve["KeyTime"].push_back(ticksInASecond * i);
        curve["KeyValueFloat"] = values;
        const int node = draft.add("AnimationCurveNode", "", layer);
        draft.connect(node, object, property);
        draft.add("AnimationCurve", "", node, "{}", curve.dump(), channel);
    }

    static Camera flown(const LoadedModel& model, double seconds, size_t path = 0) {
        return flightOf(model.scene.cameras, model.scene.cameras.paths.at(path)).cameraAt(seconds);
    }

private slots:
    void theCasesOfMayaAndOfTheSdksDefaults() {
        const Camera maya = firstCamera(LoadedModel(sourcePath("tests/fixtures/focal-length.fbx")));
        VERIFY_CLOSE(maya.lens.fov, 26.99, 0.005);
        VERIFY_CLOSE(maya.lens.focalLength(1.5), 50, 1e-9);
        VERIFY_CLOSE(maya.pose().worldMatrix(), (Pose{{0, 0, 5}}.worldMatrix()), 1e-12);
        const Camera plain = firstCamera(LoadedModel(sourcePath("tests/fixtures/vertical-aperture.fbx")));
        VERIFY_CLOSE(plain.lens.fov, 40, 1e-9);
        VERIFY_CLOSE(plain.pose().front(), glm::dvec3(1, 0, 0), 1e-12);
        QVERIFY(plain.size == glm::ivec2(960, 540));
    }

    void everyApertureModeAndFilmFit() {
        for (const auto& [lens, spread] : std::vector<std::pair<std::string, glm::dvec2>>{
                 {R"({"ApertureMode": 0, "FieldOfViewX": 90.0, "FieldOfViewY": 53.13010235415598})", {2, 1}},
                 {R"({"ApertureMode": 1, "FieldOfView": 90.0, "AspectWidth": 1000.0})", {2, 1}},
                 {R"({"ApertureMode": 2, "FieldOfView": 90.0, "AspectWidth": 1000.0})", {4, 2}},
                 {R"({"GateFit": 0})", {1, 1}},
                 {R"({"GateFit": 1})", {1, 1}},
                 {R"({"GateFit": 2})", {2, 2}},
                 {R"({"GateFit": 3})", {1, 1}},
                 {R"({"GateFit": 3, "AspectWidth": 2000.0})", {2, 0.5}},
                 {R"({"GateFit": 4})", {2, 2}},
                 {R"({"GateFit": 4, "AspectWidth": 2000.0})", {4, 1}},
                 {R"({"GateFit": 5})", {2, 1}},
                 {R"({"GateFit": 2, "FilmSqueezeRatio": 2.0, "PixelAspectRatio": 2.0})", {4, 2}},
                 {R"({"GateFit": 2, "AspectRatioMode": 1, "AspectWidth": 2.5, "AspectHeight": 1.0})", {2, 0.8}},
                 {R"({"GateFit": 2, "AspectRatioMode": 3, "AspectHeight": 0.5})", {2, 1}},
                 {R"({"GateFit": 2, "AspectRatioMode": 4, "AspectWidth": 0.5})", {2, 4}}})
            QVERIFY2(gap(spreadOf(cameraWith(lens)), spread) < 1e-9, lens.c_str());
        VERIFY_CLOSE(spreadOf(cameraWith(R"({"GateFit": 2, "AspectWidth": 250.0})", "Blender")), glm::dvec2(1, 2),
                     1e-9);
    }

    void aFilmOffsetShiftsTheLens() {
        const Camera camera = cameraWith(R"({"GateFit": 2, "FilmOffsetX": 0.5, "FilmOffsetY": 0.25})");
        VERIFY_CLOSE(camera.lens.principalPoint, glm::dvec2(0.25, 0.625), 1e-12);
    }

    void orthographicCamerasOfEachProgram() {
        const std::string wide = R"({"CameraProjectionType": 1, "OrthoZoom": 2.0, "AspectWidth": 1000.0, "GateFit": )";
        VERIFY_CLOSE(*cameraWith(wide + "1}").orthographicHeight(), 60, 1e-9);
        VERIFY_CLOSE(*cameraWith(wide + "3}").orthographicHeight(), 30, 1e-9);
        VERIFY_CLOSE(*cameraWith(wide + "2}", "Blender").orthographicHeight(), 1, 1e-9);
        const Camera revit = cameraWith(wide + R"(0, "FilmOffsetY": 3.0})", "Autodesk Revit");
        VERIFY_CLOSE(*revit.orthographicHeight(), 2, 1e-9);
        VERIFY_CLOSE(revit.pose().position, glm::dvec3(0, 3, 0), 1e-9);
    }

    void clipDistancesCountWhereTheyAreInUse() {
        const std::string planes = R"({"NearPlane": 0.5, "FarPlane": 50.0, "AutoComputeClipPanes": )";
        QVERIFY(cameraWith(planes + "0}").nearClip == 0.5 && cameraWith(planes + "0}").farClip == 50);
        QVERIFY(!cameraWith(planes + "1}").farClip && !cameraWith(planes + "0}", "3ds Max").farClip);
    }

    void publicCameras() {
        SKIP_WITHOUT_PUBLIC_DATA();
        const auto published = [](const std::string& name) {
            return LoadedModel(publicData("models/fbx/" + name + ".fbx"));
        };
        VERIFY_CLOSE(firstCamera(published("maya_node_attribute_zoo_7500_binary")).lens.horizontalFov(16.0 / 9), 54.43,
                     0.005);
        const LoadedModel axes = published("maya_camera_light_axes_y_up_7700_ascii");
        VERIFY_CLOSE(firstCamera(axes).pose().front(), glm::dvec3(0, 0, -1), 1e-12);
        VERIFY_CLOSE(worldTransform(axes.scene.nodes, 2)[2], glm::dvec4(0, 0, 0.01, 0), 1e-12);
        const CameraSet sizes = published("maya_ortho_camera_size_7700_ascii").scene.cameras;
        for (const int centimetres : {10, 30, 35, 100})
            VERIFY_CLOSE(*sizes.find("Ortho_" + std::to_string(centimetres))->camera.orthographicHeight(),
                         centimetres / 100.0, 1e-9);

        // Revit's default view frames the whole model.
        const LoadedModel walls = published("revit_wall_square_7700_binary");
        const View view = viewOf(firstCamera(walls), *firstCamera(walls).size, walls.bounds);
        double farthestOut = 0;
        for (const glm::dvec3& corner : walls.corners)
            farthestOut = std::max(
                farthestOut, gap(glm::dvec3(view.projectionMatrix() * view.pose.viewMatrix() * glm::dvec4(corner, 1)),
                                 glm::dvec3(0)));
        QVERIFY(farthestOut > 0.8 && farthestOut < 1);
    }

    void anFbxCameraFliesWithItsParentAndItsLens() {
        FbxDraft draft;
        const int arm = draft.add("Model:Null", "Arm", 0);
        const int eye =
            draft.addCamera(R"({"ApertureMode": 3, "FilmHeight": 1.0})", R"({"Lcl Translation": [2, 0, 0]})", arm);
        const int layer = addTake(draft);
        animate(draft, layer, arm, "Lcl Rotation", "d|Y", {0, 180, 180});
        animate(draft, layer, eye + 1, "FocalLength", "d|FocalLength", {12.7, 38.1, 38.1});
        for (const std::string& file : draft.spellings()) {
            const LoadedModel model("a.fbx", file);
            QCOMPARE(model.scene.cameras.paths.at(0).name, "Eye");
            QCOMPARE(model.scene.cameras.paths[0].keys.size(), 26U); // A second at 24 frames, and the end of the hold.
            VERIFY_CLOSE(flown(model, 0.5).pose().position, glm::dvec3(0, 0, -2), 1e-9);
            VERIFY_CLOSE(flown(model, 0.5).pose().front(), glm::dvec3(0, 0, -1), 1e-9);
            VERIFY_CLOSE(flown(model, 0.5).lens.spread(), 1, 1e-9);
            VERIFY_CLOSE(flown(model, 1.6).pose().position, glm::dvec3(-2, 0, 0), 1e-9);
        }
    }

    void curvesOfEachKind() {
        const auto keys = [](int flags, float leaving = 0, float arriving = 0, int weights = 0) {
            return Json{{"KeyAttrFlags", {flags}},
                        {"KeyAttrRefCount", {2}},
                        {"KeyAttrDataFloat", {std::bit_cast<int>(leaving), std::bit_cast<int>(arriving), weights, 0}}};
        };
        for (const auto& [curve, seconds, expected] : std::vector<std::tuple<Json, double, double>>{
                 {keys(0x4), 0.25, 2},
                 {keys(0x2), 0.75, 0},
                 {keys(0x102), 0.25, 8},
                 {keys(0x408, 4, -4), 0.5, 5}, // Hermite's: 4 + (4 + 4) / 8.
                 {keys(0x6108), 0.25, 1.25},   // Maya's automatic tangents are flat at the ends.
                 {keys(0x3000408, 0, 0, 10000 << 16), 0.125,
                  4}, // With these weights, time is the cube of the parameter.
                 {Json{{"Post-Extrapolation", {{"Type", "R"}}}}, 1.25, 2},
                 {Json{{"Post-Extrapolation", {{"Type", "M"}}}}, 1.25, 6},
                 {Json{{"Post-Extrapolation", {{"Type", "A"}}}}, 1.25, 10}}) {
            FbxDraft draft;
            animate(draft, addTake(draft), draft.addCamera("{}"), "Lcl Translation", "d|Z", {0, 8}, curve);
            QVERIFY2(gap(flown(draft.load(), seconds).pose().position.z, expected) < 1e-6, curve.dump().c_str());
        }
    }

    void takesLayersAndTargets() {
        FbxDraft draft;
        const int eye = draft.addCamera("{}");
        const int target = draft.add("Model:Null", "Target", 0, R"({"Lcl Translation": [0, 0, -1]})");
        draft.connect(target, eye, "LookAtProperty");
        const int base = addTake(draft, "Dolly");
        animate(draft, base, eye, "Lcl Translation", "d|Z", {0, 2});
        animate(draft, draft.add("AnimationLayer", "", base - 1, R"({"Weight": 50.0})"), eye, "Lcl Translation", "d|Z",
                {0, 6});
        animate(draft, addTake(draft, "Pan"), target, "Lcl Translation", "d|X", {0, 1});
        animate(draft, addTake(draft, "Still"), eye, "Lcl Translation", "d|X", {1, 1});
        const LoadedModel model = draft.load();
        QCOMPARE(model.scene.cameras.paths.size(), 2U);
        QCOMPARE(model.scene.cameras.paths[1].name, "Eye (Pan)");
        VERIFY_CLOSE(firstCamera(model).pose().rotation, glm::dmat3(1), 1e-12);
        VERIFY_CLOSE(flown(model, 1).pose().position, glm::dvec3(0, 0, 5), 1e-9);
        VERIFY_CLOSE(flown(model, 1, 1).pose().front(), glm::normalize(glm::dvec3(1, 0, -1)), 1e-9);
    }

    void blendersTakesForOtherObjectsGiveNoPath() {
        FbxDraft draft;
        draft.creator = "Blender";
        const int eye = draft.addCamera(R"({"ApertureMode": 3})");
        animate(draft, addTake(draft, "Cube|Action"), eye + 1, "FocalLength", "d|FocalLength", {20, 30});
        QCOMPARE(draft.load().scene.cameras.paths.size(), 1U);
        animate(draft, addTake(draft, "Eye|Action"), eye, "Lcl Translation", "d|X", {0, 1});
        QCOMPARE(draft.load().scene.cameras.paths.size(), 1U);
        VERIFY_CLOSE(flown(draft.load(), 1).pose().position.x, 1, 1e-9);
    }

    void anEndlessAnimationCostsOnlyItself() {
        FbxDraft draft;
        const int stack = draft.add("AnimationStack", "", -1, R"({"LocalStop": 9000000000000000000})");
        animate(draft, draft.add("AnimationLayer", "", stack), draft.addCamera("{}"), "Lcl Translation", "d|X", {0, 1});
        const LoadedModel model = draft.load();
        QCOMPARE(model.scene.cameras.presets().size(), 1U);
        VERIFY_CONTAINS(model.warningText(), "left out the animation of \"Eye\": has at least");
    }

    void aGltfCameraFliesWithItsParentAndItsLens() {
        GltfDraft draft;
        draft.json.update(Json::parse(R"({"extensionsUsed": ["KHR_animation_pointer"],
            "nodes": [{"mesh": 0, "children": [1]}, {"name": "Eye", "camera": 0}],
            "cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}}],
            "animations": [{"samplers": [{"input": 1, "output": 2}, {"input": 1, "output": 3, "interpolation": "CUBICSPLINE"},
                                         {"input": 1, "output": 4, "interpolation": "STEP"}],
                "channels": [{"sampler": 0, "target": {"node": 0, "path": "rotation"}},
                             {"sampler": 1, "target": {"node": 1, "path": "translation"}},
                             {"sampler": 2, "target": {"path": "pointer", "extensions": {
                                 "KHR_animation_pointer": {"pointer": "/cameras/0/perspective/yfov"}}}}]}]})"));
        draft.add(bytesOf<float>({1, 3}), "SCALAR", 2);
        draft.add(bytesOf<float>({0, 0, 0, 1, 0, 0.8660254F, 0, 0.5}), "VEC4", 2); // A third of a turn.
        draft.add(bytesOf<float>({0, 0, 0, 0, 0, 2, 0, 4, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0}), "VEC3", 6);
        draft.add(bytesOf<float>({0.5, 0.25}), "SCALAR", 2);
        const LoadedModel model = draft.load();
        QCOMPARE(model.warningText(), "");
        QCOMPARE(model.scene.cameras.paths.at(0).keys.size(), 61U);
        VERIFY_CLOSE(flown(model, 0.5).pose().position, glm::dvec3(1, 1.125, std::numbers::sqrt3), 1e-6);
        VERIFY_CLOSE(flown(model, 1.5).lens.fov, glm::degrees(0.5), 1e-9);
        VERIFY_CLOSE(flown(model, 2).lens.fov, glm::degrees(0.25), 1e-9);

        draft.json["animations"][0]["samplers"][1]["output"] = 0;
        VERIFY_CONTAINS(draft.load().warningText(), "left out the animation of cameras");
    }
};

SIGHTLINE_TEST(ModelCamerasTest)

} // namespace sightline::test

#include "model_cameras_test.moc"
