#pragma once

#include "core/scene/scene.h"

namespace sightline {

/// A scene of another tool's cameras, with its up estimated from them. `usualUp` is the format's.
/// Throws Error if there are none.
Scene sceneOfCameras(std::vector<Preset> presets, std::optional<glm::dvec3> usualUp = {});

/// For formats without names: "Camera 1" for index 0.
std::string numberedCameraName(size_t index);

} // namespace sightline
