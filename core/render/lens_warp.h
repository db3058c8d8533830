#pragma once

#include "core/render/framebuffer.h"
#include "core/render/programs.h"

namespace sightline {

/// The pinhole view that holds all that the distorted view shows.
View idealViewOf(const View& distorted);

/// Fills the bound framebuffer with the distorted view, from a picture of the ideal one. `filter` is OpenGL's.
void warpPicture(Programs& programs, const View& distorted, const View& ideal, const Framebuffer& picture,
                 GLint filter);

} // namespace sightline
