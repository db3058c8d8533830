#include "ui/viewport/gl_surface.h"

#include "core/render/software.h"

#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFramebufferObject>
#include <QOpenGLWidget>
#include <QPainter>

#include <optional>
#include <utility>

namespace sightline {
namespace {

class ComposedGlSurface : public QOpenGLWidget, public GlSurface {
public:
    explicit ComposedGlSurface(Calls calls) : m_calls(std::move(calls)) {
        setUpdateBehavior(PartialUpdate);
        connect(this, &QOpenGLWidget::frameSwapped, this, m_calls.shown);
    }

    ~ComposedGlSurface() override { disconnect(m_ending); }

    QWidget& widget() override { return *this; }
    void requestFrame() override { update(); }
    void enter() override { makeCurrent(); }

protected:
    void initializeGL() override {
        m_ending = connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, m_calls.ending);
        m_calls.started();
    }

    void paintGL() override { m_calls.draw(defaultFramebufferObject(), size() * devicePixelRatioF()); }

    void paintEvent(QPaintEvent* event) override {
        QOpenGLWidget::paintEvent(event);
        if (context() && !context()->isValid())
            m_calls.lost();
    }

private:
    Calls m_calls;
    QMetaObject::Connection m_ending;
};

/// A context that needs no window.
class OffscreenGl {
public:
    OffscreenGl() {
        m_surface.create();
        m_context.create();
    }

    bool enter() { return m_context.makeCurrent(&m_surface); }

private:
    QOffscreenSurface m_surface;
    QOpenGLContext m_context;
};

class CopiedGlSurface : public QWidget, public GlSurface {
public:
    explicit CopiedGlSurface(Calls calls) : m_calls(std::move(calls)) { setAttribute(Qt::WA_OpaquePaintEvent); }

    QWidget& widget() override { return *this; }
    void enter() override { m_gl.enter(); }

    void requestFrame() override {
        m_requested = true;
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        const QSize pixels = size() * devicePixelRatioF();
        if (std::exchange(m_requested, false) || m_picture.size() != pixels)
            drawPicture(pixels);
        m_picture.setDevicePixelRatio(devicePixelRatioF());
        QPainter(this).drawImage(0, 0, m_picture);
        QMetaObject::invokeMethod(this, m_calls.shown, Qt::QueuedConnection);
    }

private:
    void drawPicture(const QSize& pixels) {
        if (!m_gl.enter()) {
            m_calls.lost();
            return;
        }
        if (!m_framebuffer)
            m_calls.started();
        if (!m_framebuffer || m_framebuffer->size() != pixels)
            m_framebuffer.emplace(pixels);
        m_calls.draw(m_framebuffer->handle(), pixels);
        m_picture = m_framebuffer->toImage();
    }

    Calls m_calls;
    OffscreenGl m_gl;
    std::optional<QOpenGLFramebufferObject> m_framebuffer;
    QImage m_picture;
    bool m_requested = true;
};

} // namespace

QString whyNoOpenGl() {
    if (const QOpenGLContext* shared = QOpenGLContext::globalShareContext(); shared && shared->isValid()) {
        const auto [major, minor] = shared->format().version();
        if (std::pair(major, minor) >= std::pair(3, 3))
            return {};
        return QObject::tr("This display offers only OpenGL %1.%2.").arg(major).arg(minor);
    }
    return QObject::tr("This display offers no OpenGL 3.3.");
}

GlRoute quickestGlRoute() {
    OffscreenGl gl;
    return gl.enter() && drawsInSoftware() ? GlRoute::Copied : GlRoute::Composed;
}

std::unique_ptr<GlSurface> GlSurface::make(GlRoute route, Calls calls) {
    if (route == GlRoute::Copied)
        return std::make_unique<CopiedGlSurface>(std::move(calls));
    return std::make_unique<ComposedGlSurface>(std::move(calls));
}

} // namespace sightline
