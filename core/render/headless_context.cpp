#include "core/render/headless_context.h"

#include "core/support/error.h"

#define EGL_NO_X11
#include <epoxy/egl.h>

#include <array>
#include <span>
#include <vector>

namespace sightline {
namespace {

/// GPUs first, and last whatever Mesa can do with no device.
std::vector<EGLDisplay> headlessDisplays() {
    std::vector<EGLDisplay> displays;
    if (!epoxy_has_egl())
        return displays;
    std::array<EGLDeviceEXT, 16> devices{};
    EGLint count = 0;
    if (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device"))
        eglQueryDevicesEXT(static_cast<EGLint>(devices.size()), devices.data(), &count);
    for (EGLDeviceEXT device : std::span(devices).first(count))
        if (!epoxy_extension_in_string(eglQueryDeviceStringEXT(device, EGL_EXTENSIONS), "EGL_MESA_device_software"))
            displays.push_back(eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, nullptr));
    if (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless"))
        displays.push_back(eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr));
    return displays;
}

} // namespace

HeadlessContext::HeadlessContext() {
    for (EGLDisplay display : headlessDisplays())
        if (open(display))
            return;
    throw Error("No usable OpenGL 3.3 was found. Install a graphics driver with EGL, or Mesa "
                "(on Debian: sudo apt install libegl1 libegl-mesa0 libgl1-mesa-dri).");
}

// The display stays initialised: other contexts of this process share it.
HeadlessContext::~HeadlessContext() {
    if (eglGetCurrentContext() == m_context)
        eglMakeCurrent(m_display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(m_display, m_context);
}

void HeadlessContext::makeCurrent() const {
    eglMakeCurrent(m_display, EGL_NO_SURFACE, EGL_NO_SURFACE, m_context);
}

bool HeadlessContext::open(void* display) {
    // clang-format off
    constexpr std::array<EGLint, 7> attributes{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3,
                                               EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                               EGL_NONE};
    // clang-format on
    if (!eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API))
        return false;
    m_display = display;
    m_context = eglCreateContext(display, nullptr, EGL_NO_CONTEXT, attributes.data());
    if (m_context == EGL_NO_CONTEXT)
        return false;
    if (eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, m_context))
        return true;
    eglDestroyContext(display, m_context);
    return false;
}

} // namespace sightline
