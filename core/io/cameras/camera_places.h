#pragma once

#include "core/support/error.h"

#include <filesystem>

// Where cameras are read from, and what writing them must spare.
namespace sightline {

class OutputFiles;

/// The one file that a folder of a NeRF or splatting tool stands for; else `path`.
std::filesystem::path cameraFileAt(const std::filesystem::path& path);

/// Throws Error if `output` is named like a scene, or is a model with objects: cameras alone would be left of it.
void refuseToReplaceObjects(const std::filesystem::path& output);

/// Output would replace another program's work. It can be forced to: the window asks.
class ForeignOutput : public Error {
public:
    explicit ForeignOutput(const std::filesystem::path& path)
        : Error(path, "", "was not written by Sightline, and would be lost; choose another place, or give --force"),
          file(path) {}

    std::filesystem::path file;
};

/// Throws Error if `file` is an input. Unless forced, throws ForeignOutput if it holds cameras, or a part of a COLMAP
/// model, that another program wrote.
void checkReplacingCameras(OutputFiles& output, const std::filesystem::path& file, bool force);

} // namespace sightline
