#include "core/render/driver.h"

#include "core/render/gl.h"
#include "core/support/log.h"

namespace sightline {

bool drawsInSoftware() {
    return GlAbilities::query().software;
}

void throwIfOutOfGlMemory() {
    constexpr int kindsOfError = 8; // One of each may be pending, and a lost context may never run out of them.
    bool outOfMemory = false;
    for (int taken = 0; taken < kindsOfError; ++taken) {
        const GLenum error = glGetError();
        if (error == GL_NO_ERROR)
            break;
        if (error == GL_OUT_OF_MEMORY)
            outOfMemory = true;
        else
            qCWarning(glLog, "OpenGL reports the error 0x%x", error);
    }
    if (outOfMemory)
        throw Error("OpenGL has run out of memory. Close other programs, or draw less: hide objects, or ask for a "
                    "smaller picture.");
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
