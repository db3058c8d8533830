#include "core/render/driver.h"

#include "core/render/gl.h"

namespace sightline {

bool drawsInSoftware() {
    return GlAbilities::query().software;
}

Error noOpenGl() {
    return Error("No usable OpenGL 3.3 was found. Update the graphics driver, or install Mesa (on Debian: sudo apt "
                 "install libegl-mesa0 libglx-mesa0 libgl1-mesa-dri) and set LIBGL_ALWAYS_SOFTWARE=1.");
}

Error lostOpenGl() {
    return Error("The OpenGL context was lost, as when the graphics driver is reset. If that keeps happening, update "
                 "the driver.");
}

} // namespace sightline
