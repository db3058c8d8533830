#pragma once

#include "core/io/cameras/camera_formats.h"
#include "core/scene/edits.h"
#include "core/support/progress.h"

namespace sightline {

/// What reading any file gives.
struct Opened {
    std::filesystem::path path;
    bool isSceneFile = false;
    /// A model's nodes are under one root named after the file, and know their origin. The file's cameras hang on a
    /// camera group, which is under that root if there is one.
    Scene scene;
    std::optional<Preset> view; ///< The view that a scene file was saved with.
    Warnings warnings;
};

/// The name under which openFile gives the demo scene.
inline constexpr std::string_view demoFileName = ":demo";

/// Reads a scene file, a model, or any file or folder of cameras. Safe on any thread.
/// `insert` adds the result to a scene. Throws Error, MissingCameraHint or Cancelled.
Opened openFile(const std::filesystem::path& path, Progress& progress, const CameraHints& hints = {});

} // namespace sightline
