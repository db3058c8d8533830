#include "core/io/cameras/camera_format.h"
#include "core/io/cameras_file.h"
#include "core/io/files.h"

namespace sightline {

CameraFormat sightlineCameraFormat() {
    using enum CameraTrait;
    return {.name = {"sightline", "Sightline cameras", "shots.cameras.json"},
            .holds = {Name, FieldOfView, Size, DifferentSizes, PrincipalPoint, PixelAspect, Orthographic, Clipping,
                      Time, Photo, ExtraFields, EditorState},
            .holdsDistortion = [](const Distortion&) { return true; },
            .needsSize = false,
            .recognises =
                [](const CameraSource& source) {
                    const auto format = source.json ? source.json->find("format") : std::nullopt;
                    return (source.json && source.json->has("presets")) ||
                           (format && format->isString() && format->string().starts_with("sightline"));
                },
            .isOwn = [](const CameraSource&) { return true; },
            .read =
                [](const CameraSource& source) {
                    return parseCamerasFile(*source.json, source.file.parent_path(), source.warnings);
                },
            .write =
                [](const CameraTarget& target) {
                    const std::filesystem::path folder = std::filesystem::absolute(target.path).parent_path();
                    target.output.write(target.path, formatCamerasFile(target.scene, folder));
                }};
}

} // namespace sightline
