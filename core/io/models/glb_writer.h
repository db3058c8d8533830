#pragma once

#include "core/scene/scene.h"
#include "core/support/error.h"
#include "core/support/progress.h"

namespace sightline {

/// What is visible of the scene, and its presets, as one self-contained GLB: the world, turned to +Y up by a root
/// rotation, or else the space of the node `coordinates` as it is.
void writeGlb(const std::filesystem::path& path, const Scene& scene, Warnings& warnings, Progress& progress,
              NodeId coordinates = 0);

} // namespace sightline
