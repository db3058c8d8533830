#pragma once

#include "core/render/eye.h"
#include "core/render/programs.h"

namespace sightline {

/// Draws the grid and its axes into the bound framebuffer, behind whatever is nearer. It lies at height 0, or behind
/// everything in an orthographic view along an axis. Its step is a power of ten that follows the zoom.
void drawGrid(Programs& programs, const Eye& eye, const Box& sceneBounds, float pixelRatio);

} // namespace sightline
