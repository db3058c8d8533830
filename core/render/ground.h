#pragma once

#include "core/render/frame_request.h"
#include "core/render/programs.h"

// The ground that catches shadows: see Environment::hasGround.
namespace sightline {

class ScreenSpace;

/// The part of the ground that the scene may darken, in the world. Empty if there is no ground.
Box groundArea(const RenderScene& renderScene, const Environment& environment, const Lights& lights);

/// These draw into the bound framebuffer, if there is a ground and it is seen from above. `screen` may be null.
void drawGround(Programs& programs, const FrameRequest& request, const Eye& eye, const ScreenSpace* screen);
void drawGroundDepth(Programs& programs, const FrameRequest& request, const Eye& eye);

} // namespace sightline
