#include "core/io/cameras/camera_format.h"
#include "core/io/cameras/pinhole.h"
#include "core/io/cameras/world_up.h"
#include "core/io/files.h"
#include "core/io/json_writer.h"

// cameras.json: a list of cameras, each camera to world in OpenCV's axes, with the principal point in the middle.
namespace sightline {
namespace {

bool isSplattingCameras(const CameraSource& source) {
    return source.json && source.json->isArray() && source.json->size() > 0 && source.json->at(0).has("rotation");
}

Camera splattingCamera(const JsonView& json) {
    const glm::ivec2 size = pictureSizeIn(json, "width", "height");
    const Pinhole lens{size, {json["fx"].number(), json["fy"].number()}, glm::dvec2(size) / 2.0};
    const JsonView rows = json["rotation"];
    const glm::dmat3 rotation = glm::transpose(glm::dmat3(rows.at(0).vec3(), rows.at(1).vec3(), rows.at(2).vec3()));
    return placed(lens.camera(), flippedAxes(checkedPose(Pose{json["position"].vec3(), rotation}.worldMatrix())));
}

Scene readSplattingCameras(const CameraSource& source) {
    std::vector<Preset> presets;
    for (const JsonView& json : source.json->items())
        presets.push_back({.name = json.string("img_name", numberedCameraName(presets.size())),
                           .camera = checkedAt(json, [&] { return splattingCamera(json); })});
    return sceneOfCameras(std::move(presets));
}

void writeSplattingCameras(const CameraTarget& target) {
    Json list = Json::array();
    for (const Preset& preset : target.presets()) {
        const Pinhole lens = Pinhole::of(preset.camera);
        const Pose pose = flippedAxes(preset.camera.pose());
        list.push_back({{"id", list.size()},
                        {"img_name", preset.name},
                        {"width", lens.size.x},
                        {"height", lens.size.y},
                        {"position", toJson(pose.position)},
                        {"rotation", toJson(pose.rotation)},
                        {"fy", lens.focal.y},
                        {"fx", lens.focal.x}});
    }
    target.output.write(target.path, formatJson(list));
}

} // namespace

CameraFormat gaussianSplattingFormat() {
    using enum CameraTrait;
    return {.name = {"3dgs", "3D Gaussian Splatting", "cameras.json"},
            .holds = {Name, FieldOfView, Size, DifferentSizes, PixelAspect},
            .recognises = isSplattingCameras,
            .read = readSplattingCameras,
            .write = writeSplattingCameras};
}

} // namespace sightline
