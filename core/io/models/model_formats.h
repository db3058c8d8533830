#pragma once

#include "core/scene/scene.h"
#include "core/support/error.h"
#include "core/support/progress.h"

namespace sightline {

/// Lower case, with the dot.
std::vector<std::string> modelExtensions();
bool isModelFile(const std::filesystem::path& path);

/// A model in its own coordinates, checked to be safe to draw. `up` is what the file says, else +Z for STL and 3MF
/// and +Y for the rest; its cameras are presets. Node ids run from 1 without gaps, parents before their children,
/// and are the same each time the file is read. Safe on any thread. Throws Error or Cancelled.
Scene readModel(const std::filesystem::path& path, Warnings& warnings, Progress& progress);

} // namespace sightline
