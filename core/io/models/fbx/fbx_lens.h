#pragma once

#include "core/camera/camera.h"
#include "core/io/models/fbx/fbx_document.h"

#include <functional>

namespace sightline {

/// Gives one of a camera's numbers at the moment in question, from its name and its saved value.
using FbxLensValues = std::function<double(std::string_view name, double saved)>;

/// The camera that a "Camera" attribute makes at `pose`, in metres. Throws Error if its numbers give no picture.
Camera cameraFromFbx(const FbxDocument& document, const FbxProperties& lens, const FbxLensValues& values,
                     const Pose& pose);

} // namespace sightline
