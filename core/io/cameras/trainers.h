#pragma once

#include "core/io/cameras/camera_format.h"

// What the loaders of splat trainers get wrong in correct files. Every camera here has a picture size.
namespace sightline {

/// Of a COLMAP model. `advice` ends each warning.
void warnOfMisreadLenses(const std::vector<Preset>& shots, const std::string& advice, Warnings& warnings);

/// Trainers read poses and points as float32. Returns the place to make the origin: zero, unless that would cost over
/// 0.01 px at that depth and the middle of the cameras is much better.
glm::dvec3 originForTrainers(const std::vector<Preset>& shots, double nearestDepth);

/// For cameras that are written where they are, though they would need such an origin.
void warnOfFarCameras(const std::vector<Preset>& shots, Warnings& warnings);

} // namespace sightline
