#include "core/render/headless_context.h"

#include "core/render/driver.h"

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

/// Not every driver can report that it was reset.
EGLContext createCoreContext(EGLDisplay display, bool reportsResets) {
    const EGLint resetsOrEnd = reportsResets ? EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY : EGL_NONE;
    // clang-format off
    const std::array<EGLint, 9> attributes{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3,
                                           EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                           resetsOrEnd, EGL_LOSE_CONTEXT_ON_RESET, EGL_NONE};
    // clang-format on
    return eglCreateContext(display, nullptr, EGL_NO_CONTEXT, attributes.data());
}

} // namespace

HeadlessContext::HeadlessContext() {
    for (EGLDisplay display : headlessDisplays())
        if (open(display))
            return;
    throw noOpenGl();
}

// The display stays initialised: other contexts of this process share it.
HeadlessContext::~HeadlessContext() {
    if (eglGetCurrentContext() == m_context)
        eglMakeCurrent(m_display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(m_display, m_context);
}

bool HeadlessContext::makeCurrent() const {
    return eglMakeCurrent(m_display, EGL_NO_SURFACE, EGL_NO_SURFACE, m_context);
}

bool HeadlessContext::open(void* display) {
    if (!eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API))
        return false;
    m_display = display;
    m_context = createCoreContext(display, true);
    if (m_context == EGL_NO_CONTEXT)
        m_context = createCoreContext(display, false);
    if (m_context == EGL_NO_CONTEXT)
        return false;
    if (makeCurrent())
        return true;
    eglDestroyContext(display, m_context);
    return false;
}

} // namespace sightline
