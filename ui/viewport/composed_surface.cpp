#include "core/render/driver.h"
#include "core/render/renderer.h"
#include "ui/viewport/gl_surface.h"

#include <QOpenGLContext>
#include <QOpenGLWidget>

namespace sightline {
namespace {

class ComposedGlSurface : public QOpenGLWidget, public GlSurface {
public:
    explicit ComposedGlSurface(Calls calls) : GlSurface(std::move(calls)) {
        setUpdateBehavior(PartialUpdate); // Spares clearing it.
        connect(this, &QOpenGLWidget::frameSwapped, this, [this] {
            m_wasShown = true;
            m_calls.shown();
        });
    }

    ~ComposedGlSurface() override {
        disconnect(m_ending);
        releaseRenderer();
    }

    QWidget& widget() override { return *this; }
    void requestFrame() override { update(); }

    std::future<QImage> take(Snapshot snapshot) override {
        QImage image;
        if (m_renderer) {
            makeCurrent();
            failUnless(isValid());
            attempt([&] { image = snapshot(*m_renderer); });
        }
        return readyImage(image);
    }

protected:
    // Qt replaces the context when it notices a reset itself, and may also do so before the window first shows.
    void initializeGL() override {
        m_ending = connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, [this] {
            releaseRenderer();
            failUnless(!m_wasShown);
        });
    }

    void paintGL() override {
        failUnless(isValid());
        attempt([this] {
            if (!m_renderer)
                m_renderer = std::make_unique<Renderer>();
            const Job job = m_calls.plan(size() * devicePixelRatioF());
            m_calls.drawn(job(*m_renderer, defaultFramebufferObject()));
        });
    }

    void paintEvent(QPaintEvent* event) override {
        QOpenGLWidget::paintEvent(event);
        failUnless(isValid()); // Qt may have left out paintGL.
    }

private:
    void failUnless(bool contextLives) {
        if (!contextLives)
            fail(QString::fromUtf8(lostOpenGl().what()));
    }

    void releaseRenderer() {
        makeCurrent();
        m_renderer.reset();
    }

    std::unique_ptr<Renderer> m_renderer;
    QMetaObject::Connection m_ending;
    bool m_wasShown = false;
};

} // namespace

std::unique_ptr<GlSurface> GlSurface::composed(Calls calls) {
    return std::make_unique<ComposedGlSurface>(std::move(calls));
}

} // namespace sightline
