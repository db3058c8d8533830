#pragma once

#include "core/scene/camera_properties.h"

namespace sightline {

/// The rows that choose a lens model and edit its coefficients. Files hold them under "distortion" instead.
Properties<ShownCamera> lensModelProperties();

/// The angle that a wide lens really sees across the picture (axis 0) or down it (1), as if it were not shifted.
Property<ShownCamera> wideAngleProperty(const char* label, int axis);

/// Whether a focal length decides what the camera sees, as it does not in 2D or in a panorama.
bool hasFocalLength(const ShownCamera& shown);
bool hasWideLens(const ShownCamera& shown);

} // namespace sightline
