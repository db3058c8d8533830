#include "core/io/cameras/camera_format.h"
#include "core/io/cameras/pinhole.h"
#include "core/io/cameras/world_up.h"
#include "core/io/files.h"
#include "core/io/json_writer.h"
#include "core/io/text_scanner.h"

#include <glm/gtc/type_ptr.hpp>

// In JSON, matrices are listed column by column and poses are world to camera; in a .log, row by row and camera to
// world. Axes and pixels are OpenCV's.
namespace sightline {
namespace {

Camera open3dCamera(const JsonView& intrinsic, const std::optional<JsonView>& extrinsic) {
    const Camera lens = checkedAt(intrinsic, [&] {
        const glm::dmat3 k = glm::make_mat3(intrinsic["intrinsic_matrix"].numbers(9).data());
        return Pinhole::fromOpenCv(k, pictureSizeIn(intrinsic, "width", "height")).camera();
    });
    if (!extrinsic)
        return placed(lens, flippedAxes({}));
    const glm::dmat4 matrix = glm::make_mat4(extrinsic->numbers(16).data());
    return checkedAt(*extrinsic, [&] {
        checkedPose(matrix);
        return placed(lens, poseOfExtrinsics(matrix, matrix[3]));
    });
}

/// One view of the viewer's own, whose `front` points from the target to the eye.
Camera open3dView(const JsonView& json) {
    constexpr double orthographicFov = 5;
    const double fov = json["field_of_view"].number();
    const glm::dvec3 box = json["boundingbox_max"].vec3() - json["boundingbox_min"].vec3();
    const double distance = json["zoom"].number() * std::max({box.x, box.y, box.z}) / std::tan(glm::radians(fov) / 2);
    if (fov < orthographicFov || fov > 179 || !(distance > 1e-9))
        json.fail("the zoom, the field of view and the bounding box give no distance to the target");
    const glm::dvec3 back = glm::normalize(json["front"].vec3());
    const glm::dvec3 right = glm::normalize(glm::cross(json["up"].vec3(), back));
    const Pose pose{json["lookat"].vec3() + back * distance, {right, glm::cross(back, right), back}};
    const Orbit rig{.position = {0, 0, distance}, .orthographic = fov == orthographicFov};
    return withPose({.rig = rig, .lens = {.fov = fov}},
                    checkedAt(json, [&] { return checkedPose(pose.worldMatrix()); }));
}

std::vector<Camera> open3dJsonCameras(const JsonView& json) {
    std::vector<Camera> cameras;
    if (json.has("parameters")) {
        for (const JsonView& each : json.items("parameters"))
            cameras.push_back(open3dCamera(each["intrinsic"], each["extrinsic"]));
    } else if (json.has("trajectory")) {
        for (const JsonView& each : json.items("trajectory"))
            cameras.push_back(open3dView(each));
    } else if (json.has("intrinsic_matrix")) {
        cameras.push_back(open3dCamera(json, std::nullopt));
    } else if (json["extrinsic"].at(0).isArray()) { // The trajectory of old versions.
        for (const JsonView& each : json.items("extrinsic"))
            cameras.push_back(open3dCamera(json["intrinsic"], each));
    } else {
        cameras.push_back(open3dCamera(json["intrinsic"], json["extrinsic"]));
    }
    return cameras;
}

std::vector<Camera> open3dLogCameras(const CameraSource& source) {
    const Camera lens = source.hintedLens();
    std::vector<Camera> cameras;
    for (TextScanner records(source.text); records.findWord(); records.nextLine()) {
        records.numbers(3, "the numbers before a matrix");
        glm::dmat4 rows(1);
        for (int row = 0; row < 4; ++row) {
            if (!records.findWord())
                records.fail("the file ends inside a matrix");
            rows[row] = glm::make_vec4(records.numbers(4, "the numbers in a row of the matrix").data());
        }
        cameras.push_back(
            placed(lens, flippedAxes(checkedAt(records, [&] { return checkedPose(glm::transpose(rows)); }))));
    }
    return cameras;
}

bool isOpen3d(const CameraSource& source) {
    if (const auto& json = source.json)
        return json->has("class_name") || json->has("intrinsic_matrix") || json->has("extrinsic");
    TextScanner records(source.text);
    const auto nextHolds = [&](int count) {
        bool numeric = records.findWord();
        while (numeric && count-- > 0)
            numeric = numberIn(records.word()).has_value();
        return numeric && records.word().empty();
    };
    return nextHolds(3) && nextHolds(4);
}

Scene readOpen3d(const CameraSource& source) {
    std::vector<Preset> presets;
    for (Camera& camera : source.json ? open3dJsonCameras(*source.json) : open3dLogCameras(source))
        presets.push_back({.name = numberedCameraName(presets.size()), .camera = std::move(camera)});
    return sceneOfCameras(std::move(presets));
}

Json open3dObject(const char* className) {
    return {{"class_name", className}, {"version_major", 1}, {"version_minor", 0}};
}

void writeOpen3d(const CameraTarget& target) {
    Json trajectory = open3dObject("PinholeCameraTrajectory");
    for (const Preset& preset : target.presets()) {
        const Pinhole lens = Pinhole::of(preset.camera);
        const glm::dmat3 k = lens.openCvMatrix();
        const glm::dmat4 extrinsic = extrinsicsOf(preset.camera.pose());
        Json parameters = open3dObject("PinholeCameraParameters");
        parameters["extrinsic"] = std::vector(glm::value_ptr(extrinsic), glm::value_ptr(extrinsic) + 16);
        parameters["intrinsic"] = {{"width", lens.size.x},
                                   {"height", lens.size.y},
                                   {"intrinsic_matrix", std::vector(glm::value_ptr(k), glm::value_ptr(k) + 9)}};
        trajectory["parameters"].push_back(std::move(parameters));
    }
    target.output.write(target.path, formatJson(trajectory));
}

} // namespace

CameraFormat open3dFormat() {
    using enum CameraTrait;
    return {.name = {"open3d", "Open3D trajectory", "trajectory.json"},
            .holds = {FieldOfView, Size, DifferentSizes, PrincipalPoint, PixelAspect},
            .recognises = isOpen3d,
            .read = readOpen3d,
            .write = writeOpen3d};
}

} // namespace sightline
