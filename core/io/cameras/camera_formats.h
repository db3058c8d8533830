#pragma once

#include "core/scene/scene.h"
#include "core/support/error.h"

namespace sightline {

class OutputFiles;

/// What the user gives where a file lacks it.
struct CameraHints {
    std::optional<glm::ivec2> size;
    std::optional<double> fov;        ///< Vertical, degrees.
    std::filesystem::path intrinsics; ///< Any camera file whose first lens and size serve all cameras.
};

/// The source lacks something needed. The message names the flag that gives it; the window asks instead.
class MissingCameraHint : public Error {
public:
    enum class Need { Size, Lens };

    MissingCameraHint(const std::filesystem::path& file, const std::string& cause, Need lacking)
        : Error(file, "", cause), need(lacking) {}

    Need need;
};

/// The cameras of any file or folder that holds some, recognised from its content: another tool's, a cameras file,
/// a model or a scene. The result has nodes only where the cameras come with points, as in COLMAP.
Scene readCameras(const std::filesystem::path& path, const CameraHints& hints, Warnings& warnings);

/// Adds the scene's presets to `output`, in the format that `--to` calls `format`.
void writeCameras(OutputFiles& output, const std::filesystem::path& path, std::string_view format, const Scene& scene,
                  const CameraHints& hints, Warnings& warnings);

} // namespace sightline
