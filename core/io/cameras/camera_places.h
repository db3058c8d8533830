#pragma once

#include <filesystem>

// Where cameras are read from, and what writing them must spare.
namespace sightline {

/// The one file that a folder of a NeRF or splatting tool stands for; else `path`.
std::filesystem::path cameraFileAt(const std::filesystem::path& path);

/// Throws Error if `output` is `input`, or the file or COLMAP model that `input` stands for.
void refuseToReplaceInput(const std::filesystem::path& input, const std::filesystem::path& output);

/// Throws Error if `output` is named like a scene, or is a model with objects: cameras alone would be left of it.
void refuseToReplaceObjects(const std::filesystem::path& output);

} // namespace sightline
