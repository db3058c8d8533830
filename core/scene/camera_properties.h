#pragma once

#include "core/camera/camera.h"
#include "core/scene/property.h"

namespace sightline {

/// The ways to say how much a lens sees. A picture of another shape can keep only one of them.
enum class LensMeasure { VerticalFov, HorizontalFov, FocalLength };

/// A camera, with what its derived properties depend on.
struct ShownCamera {
    Camera camera;
    double paneAspect = 16.0 / 9;
    YawConvention yawConvention = YawConvention::FromMinusZ;
    LensMeasure keptMeasure = LensMeasure::VerticalFov; ///< Setting one of them makes it this.

    /// Width over height: of the camera's own picture if it has a size, else of the pane.
    double aspect() const { return camera.size ? 1.0 * camera.size->x / camera.size->y : paneAspect; }
};

/// Everything about a camera but its mode and the world's up: the rows of the Camera dock and the keys of a preset.
const Properties<ShownCamera>& cameraProperties();

/// Throws Error if values that are each in range make no picture together.
void checkCamera(const Camera& camera);

} // namespace sightline
