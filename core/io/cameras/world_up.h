#pragma once

#include "core/scene/scene.h"

namespace sightline {

/// Which way is up in a world that does not say: cameras are mostly held level, and seldom upside down.
/// An axis that all of them are level about wins, and so does the format's `usual` one if the estimate is near it.
glm::dvec3 estimatedUp(std::span<const Preset> presets, std::optional<glm::dvec3> usual = {});

/// A scene of another tool's cameras, with its up estimated. Throws Error if there are none.
Scene sceneOfCameras(std::vector<Preset> presets, std::optional<glm::dvec3> usualUp = {});

/// For formats without names: "Camera 1" for index 0.
std::string numberedCameraName(size_t index);

} // namespace sightline
