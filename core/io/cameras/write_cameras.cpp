#include "core/io/cameras/camera_format.h"
#include "core/io/cameras/camera_places.h"
#include "core/io/files.h"
#include "core/io/inputs.h"
#include "core/scene/paths.h"
#include "core/support/text.h"

namespace sightline {
namespace {

/// The scene as the format's writer may expect it.
Scene preparedFor(const CameraFormat& format, Scene scene, const CameraHints& hints, Warnings& warnings) {
    if (scene.cameras.presets().empty())
        throw Error("there are no cameras to write");
    if (const auto size = sizeIn(hints))
        for (Preset& preset : scene.cameras.editPresets())
            preset.camera.size = preset.camera.size.value_or(*size);
    scene = fittedTo(format, std::move(scene), warnings);
    for (const Preset& preset : scene.cameras.presets())
        if (format.needsSize && !preset.camera.size)
            throw MissingCameraHint(
                {}, inQuotes(preset.name) + " has no picture size, which " + std::string(format.name.title) + " needs",
                MissingCameraHint::Need::Size);
    return scene;
}

/// With the output checked.
CameraTarget targetFor(OutputFiles& output, const std::filesystem::path& path, const CameraFormat& format,
                       const Scene& scene, const CameraHints& hints, Warnings& warnings) {
    output.spare({hints.intrinsics});
    output.refuseInput(path);
    refuseToReplaceObjects(realPath(path));
    CameraTarget target{output, path, preparedFor(format, scene, hints, warnings), hints, warnings};
    checkReplacingCameras(output, path, hints.force);
    return target;
}

} // namespace

void writeCameras(OutputFiles& output, const std::filesystem::path& path, std::string_view format, const Scene& scene,
                  const CameraHints& hints, Warnings& warnings) {
    output.spare(inputsOf(scene));
    const CameraFormat& chosen = cameraFormatCalled(format);
    chosen.write(targetFor(output, path, chosen, scene, hints, warnings));
}

void writeCameraPath(OutputFiles& output, const std::filesystem::path& path, std::string_view format,
                     const Scene& scene, const CameraPath& flight, double fps, const CameraHints& hints,
                     Warnings& warnings) {
    output.spare(inputsOf(scene));
    Scene frames{.up = scene.up, .nodes = scene.nodes};
    frames.cameras.add(framesOf(scene.cameras, flight, fps));
    CameraFormat chosen = cameraFormatCalled(format);
    // Frames have these only because they come from a path: no user would miss them.
    chosen.holds.insert(chosen.holds.end(), {CameraTrait::Name, CameraTrait::Time, CameraTrait::EditorState});
    const CameraTarget target = targetFor(output, path, chosen, frames, hints, warnings);
    if (chosen.writeAnimation)
        chosen.writeAnimation(target, flight.name);
    else
        chosen.write(target);
}

} // namespace sightline
