#pragma once

#include "core/io/open.h"
#include "core/scene/origin.h"

// The format is described in docs/scene-file.md.
namespace sightline {

inline constexpr std::string_view sceneExtension = ".sightline";

/// Reads the scene and the models that it names. A missing model leaves placeholders and a warning.
Opened readSceneFile(const std::filesystem::path& path, Progress& progress);

/// Atomic. Models are named relative to the file.
void writeSceneFile(const std::filesystem::path& path, const Scene& scene, const Preset& view);

/// Models that need not be read again, by the absolute path that a scene names them with.
using KnownModels = std::map<std::filesystem::path, std::shared_ptr<const Model>>;

/// All that are not missing.
KnownModels modelsOf(const NodeTable& nodes);

/// A scene as text that can be parsed on this machine wherever it is kept, such as on the clipboard.
std::string formatScene(const Scene& scene);
Opened parseScene(std::string_view text, const KnownModels& known, Progress& progress);

/// The scene with the model at `from` read anew from `to`, which may be the same, and the user's changes
/// applied to it. Other missing models that have moved along with it are found too.
Scene withModelFrom(const Scene& scene, const std::filesystem::path& from, const std::filesystem::path& to,
                    Warnings& warnings, Progress& progress);

} // namespace sightline
