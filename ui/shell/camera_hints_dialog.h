#pragma once

#include "core/io/cameras/camera_formats.h"

class QWidget;

namespace sightline {

/// Asks for what a camera file lacks, and returns `known` with the answer added; none if the user gives up.
std::optional<CameraHints> askForCameraHint(QWidget* parent, const MissingCameraHint& missing, CameraHints known);

} // namespace sightline
