#pragma once

#include "core/io/models/model_source.h"

#include <functional>

// A file's curves are not a path's, so an animated camera comes in with a key for each frame.
namespace sightline {

struct CameraAnimation {
    std::string camera; ///< The name of its preset.
    std::string take;   ///< The name of the file's animation.
    /// Rising seconds. Each is a frame, and the time between two is divided evenly, as near to `frameRate` as fits.
    std::vector<double> keyTimes;
    double frameRate = 30;
    size_t nodeCount = 1; ///< How many nodes `cameraAt` has to place: a measure of its cost.
    /// May throw Error.
    std::function<Camera(double seconds)> cameraAt;
};

/// Adds a path for each animation in which the camera changes. It is named after the camera, and after the take too
/// where one camera has several. One that fails, or is past the limits, is left out with a warning.
void addCameraAnimations(CameraSet& cameras, const std::vector<CameraAnimation>& animations, const ModelSource& source);

} // namespace sightline
