#pragma once

#include "core/scene/scene.h"
#include "core/support/error.h"
#include "core/support/progress.h"

namespace sightline {

/// A camera in motion. glTF animates only its pose, so the lens is that of the first frame.
struct GltfCameraAnimation {
    std::string name;
    std::vector<double> seconds; ///< Rising, one for each frame.
    std::vector<Camera> frames;
};

struct GltfOptions {
    bool binary = true;    ///< GLB; else glTF text, with its data in a URI.
    bool turnToYUp = true; ///< By a root rotation; else world coordinates stay as they are.
    std::vector<GltfCameraAnimation> animations;
};

/// The bytes of a self-contained file that holds what is visible of the scene, and its presets as cameras.
/// readModel reads them back.
std::string formatGltf(const Scene& scene, const GltfOptions& options, Warnings& warnings, Progress& progress);

} // namespace sightline
