#pragma once

#include "core/render/eye.h"
#include "core/render/programs.h"

namespace sightline {

/// Draws the grid and its axes into the bound framebuffer, behind whatever is nearer. It lies at height 0, or behind
/// everything in an orthographic view along an axis. Its step is a power of ten that follows the zoom.
/// It is centred where the camera looks, which the eye of a wide lens may be turned away from.
void drawGrid(Programs& programs, const Eye& eye, const glm::dvec3& cameraFront, const Box& sceneBounds,
              float pixelRatio);

} // namespace sightline
