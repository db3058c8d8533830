#pragma once

#include "core/camera/projection.h"
#include "core/render/framebuffer.h"
#include "core/render/programs.h"

namespace sightline {

/// Draws what `picture` holds, which is the view of `pinhole`, into the bound framebuffer as `projection` shows it. The
/// outermost `border` pixels of the picture are not used. `filter` is OpenGL's.
void warpPicture(Programs& programs, const Projection& projection, const View& pinhole, const Framebuffer& picture,
                 double border, GLint filter);

} // namespace sightline
