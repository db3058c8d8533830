#include "ui/viewport/gl_surface.h"

#include "core/render/driver.h"

#include <QOffscreenSurface>
#include <QOpenGLContext>

#include <utility>

namespace sightline {

void configureOpenGl() {
    QSurfaceFormat format;
    format.setRenderableType(QSurfaceFormat::OpenGL);
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    format.setOption(QSurfaceFormat::ResetNotification);   // Or a lost context goes unnoticed.
    format.setOption(QSurfaceFormat::DeprecatedFunctions); // Lines wider than a pixel, for dense screens.
    QSurfaceFormat::setDefaultFormat(format);
}

GlRoute quickestGlRoute() {
    QOffscreenSurface surface;
    QOpenGLContext context;
    if (!context.create())
        throw noOpenGl();
    surface.create();
    if (!context.makeCurrent(&surface))
        throw noOpenGl();
    return drawsInSoftware() ? GlRoute::Copied : GlRoute::Composed;
}

std::future<QImage> readyImage(const QImage& image) {
    std::promise<QImage> promise;
    promise.set_value(image);
    return promise.get_future();
}

void GlSurface::fail(const QString& cause) {
    if (!std::exchange(m_failed, true))
        m_calls.failed(cause);
}

void GlSurface::attempt(const std::function<void()>& work) {
    try {
        if (!m_failed)
            work();
    } catch (const std::exception& error) {
        fail(QString::fromUtf8(error.what()));
    }
}

} // namespace sightline
