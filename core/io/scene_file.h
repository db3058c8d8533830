#pragma once

#include "core/io/open.h"

namespace sightline {

inline constexpr std::string_view sceneExtension = ".sightline";

/// Reads the scene and the models that it names. A missing model leaves placeholders and a warning.
Opened readSceneFile(const std::filesystem::path& path, Progress& progress);

/// Atomic. Models are named relative to the file.
void writeSceneFile(const std::filesystem::path& path, const Scene& scene, const Preset& view);

} // namespace sightline
