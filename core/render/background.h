#pragma once

#include "core/render/frame_request.h"
#include "core/render/programs.h"

// Both draw into the bound framebuffer.
namespace sightline {

/// Clears the depth too. Where the environment is to show, the colour is black for now.
void clearToBackdrop(Programs& programs, const FrameRequest& request);

/// The environment, wherever no depth has been written.
void drawSky(Programs& programs, const FrameRequest& request, const EnvironmentMaps& maps, const View& view);

} // namespace sightline
