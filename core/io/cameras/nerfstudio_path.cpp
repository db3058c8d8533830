#include "core/io/cameras/camera_format.h"
#include "core/io/cameras/pinhole.h"
#include "core/io/cameras/world_up.h"
#include "core/io/files.h"
#include "core/io/json_writer.h"
#include "core/support/text.h"

#include <glm/gtc/type_ptr.hpp>

// camera_path.json: frames of one size, camera to world in our axes. Its keyframes, which tools spell in several ways
// and the renderer ignores, are not read.
namespace sightline {
namespace {

constexpr double nerfstudioFps = 24;

Camera nerfstudioPathCamera(const JsonView& frame, const glm::ivec2& size) {
    const double fov = frame["fov"].number();
    if (fov < 0.01 || fov > 179)
        frame["fov"].fail("expected degrees from 0.01 to 179, found " + toText(fov));
    return placed({.lens = {.fov = fov}, .size = size}, checkedPose(matrixOfRows(frame["camera_to_world"])));
}

Scene readNerfstudioPath(const CameraSource& source) {
    const JsonView& json = *source.json;
    if (const std::string type = json.string("camera_type", "perspective"); lowerCase(type) != "perspective")
        source.warnings.push_back("The path's camera type is " + inQuotes(type) +
                                  "; its cameras are read as perspective ones.");
    const glm::ivec2 size =
        json.has("render_width") ? pictureSizeIn(json, "render_width", "render_height") : source.hintedSize();
    const std::vector<JsonView> frames = json["camera_path"].items();
    const double seconds = json.number("seconds", 0);
    std::vector<Preset> presets;
    for (const JsonView& frame : frames) {
        Preset preset{.name = numberedCameraName(presets.size()),
                      .camera = checkedAt(frame, [&] { return nerfstudioPathCamera(frame, size); })};
        if (seconds > 0 && seconds < 1e9)
            preset.time = seconds * static_cast<double>(presets.size()) / static_cast<double>(frames.size());
        presets.push_back(std::move(preset));
    }
    return sceneOfCameras(std::move(presets), zUp);
}

double meanFrameRate(const std::vector<Preset>& frames) {
    const double seconds = frames.back().time.value_or(0) - frames.front().time.value_or(0);
    return seconds > 0 ? std::round(1e6 * static_cast<double>(frames.size() - 1) / seconds) / 1e6 : nerfstudioFps;
}

void writeNerfstudioPath(const CameraTarget& target) {
    const glm::ivec2 size = *target.presets().front().camera.size;
    const double aspect = static_cast<double>(size.x) / size.y;
    Json keyframes = Json::array();
    Json frames = Json::array();
    for (const Preset& preset : target.presets()) {
        const glm::dmat4 rows = glm::transpose(preset.camera.pose().worldMatrix());
        const std::vector<double> matrix(glm::value_ptr(rows), glm::value_ptr(rows) + 16);
        frames.push_back({{"camera_to_world", matrix}, {"fov", preset.camera.lens.fov}, {"aspect", aspect}});
        // The viewer loads a path from its keyframes.
        keyframes.push_back({{"matrix", matrix}, {"fov", preset.camera.lens.fov}, {"aspect", aspect}});
    }
    const double fps = std::max(meanFrameRate(target.presets()), 1e-6);
    const Json json{{"camera_type", "perspective"},
                    {"render_width", size.x},
                    {"render_height", size.y},
                    {"fps", fps},
                    {"seconds", static_cast<double>(frames.size()) / fps},
                    {"is_cycle", false},
                    {"smoothness_value", 0},
                    {"default_fov", frames[0]["fov"]},
                    {"default_transition_sec", 1 / fps},
                    {"keyframes", keyframes},
                    {"camera_path", frames}};
    target.output.write(target.path, formatJson(json));
}

} // namespace

CameraFormat nerfstudioPathFormat() {
    return {.name = {"nerfstudio-path", "nerfstudio camera path", "camera_path.json"},
            .holds = {CameraTrait::FieldOfView, CameraTrait::Size},
            .recognises = [](const CameraSource& source) { return source.json && source.json->has("camera_path"); },
            .read = readNerfstudioPath,
            .write = writeNerfstudioPath};
}

} // namespace sightline
