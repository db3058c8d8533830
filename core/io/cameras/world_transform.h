#pragma once

#include "core/io/cameras/camera_formats.h"

// nerfstudio moves the world twice: on converting from COLMAP (`applied_transform` in transforms.json), and on training
// (dataparser_transforms.json). Each leads from the original world, so the second includes the first.
namespace sightline {

/// The files that hold a world transform for the cameras in `file`: that file itself, and a
/// dataparser_transforms.json beside it.
std::vector<std::filesystem::path> worldTransformsNear(const std::filesystem::path& file);

/// Undoes and applies the transforms that `hints` names to a scene read from `source`. With none, tells of those near.
void changeWorld(Scene& scene, const std::filesystem::path& source, const CameraHints& hints, Warnings& warnings);

} // namespace sightline
