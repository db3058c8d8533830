#pragma once

#include "core/io/cameras/camera_formats.h"
#include "core/support/progress.h"

namespace sightline {

/// What reading any file gives.
struct Opened {
    std::filesystem::path path;
    bool isSceneFile = false;
    Scene scene;                ///< A model's nodes are under one root named after the file, and know their origin.
    std::optional<Preset> view; ///< The view that a scene file was saved with.
    Warnings warnings;
};

/// Reads a scene file, a model, or any file or folder of cameras. Safe on any thread.
/// Throws Error, MissingCameraHint or Cancelled.
Opened openFile(const std::filesystem::path& path, Progress& progress, const CameraHints& hints = {});

/// Adds what was opened to a scene, and returns the new root nodes. The first thing in an empty scene sets its up;
/// a later model gets a root rotation if its up differs. Presets of a file without nodes keep their world pose.
std::vector<NodeId> insert(Scene& scene, const Scene& addition);

} // namespace sightline
