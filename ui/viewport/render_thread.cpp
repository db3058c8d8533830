#include "ui/viewport/render_thread.h"

#include "core/render/driver.h"
#include "core/render/renderer.h"

#include <QOpenGLContext>
#include <QOpenGLFramebufferObject>

#include <optional>

namespace sightline {

/// All that lives on the thread.
class RenderThread::Context {
public:
    explicit Context(QOffscreenSurface& surface) : m_surface(surface) { m_context.create(); }

    Renderer& enter() {
        if (!m_context.makeCurrent(&m_surface))
            throw m_renderer ? lostOpenGl() : noOpenGl();
        return m_renderer ? *m_renderer : m_renderer.emplace();
    }

    Drawn draw(const GlSurface::Job& job, const QSize& pixels) {
        Renderer& renderer = enter();
        if (!m_framebuffer || m_framebuffer->size() != pixels)
            m_framebuffer.emplace(pixels);
        const bool exact = job(renderer, m_framebuffer->handle());
        QImage picture = m_framebuffer->toImage();
        if (picture.isNull())
            throw Error("There is no room for the viewport's picture. Close other programs.");
        return {std::move(picture), exact};
    }

private:
    QOffscreenSurface& m_surface;
    QOpenGLContext m_context;
    std::optional<QOpenGLFramebufferObject> m_framebuffer;
    std::optional<Renderer> m_renderer;
};

RenderThread::RenderThread(QObject* owner) : m_surface(nullptr, owner) {
    m_surface.create();
    m_queue.add([this] { m_context = std::make_unique<Context>(m_surface); });
}

RenderThread::~RenderThread() {
    m_queue.add([this] { m_context.reset(); });
    m_queue.wait();
}

template <typename Result>
std::future<Result> RenderThread::post(std::function<Result(Context&)> work) {
    const auto task = std::make_shared<std::packaged_task<Result(Context&)>>(std::move(work));
    std::future<Result> result = task->get_future();
    m_queue.add([this, task] { (*task)(*m_context); });
    return result;
}

std::future<RenderThread::Drawn> RenderThread::draw(GlSurface::Job job, const QSize& pixels) {
    return post<Drawn>([job = std::move(job), pixels](Context& context) { return context.draw(job, pixels); });
}

std::future<QImage> RenderThread::take(GlSurface::Snapshot snapshot, std::function<void(const QString&)> failed) {
    return post<QImage>([snapshot = std::move(snapshot), failed = std::move(failed)](Context& context) {
        try {
            return snapshot(context.enter());
        } catch (const std::exception& error) {
            failed(QString::fromUtf8(error.what()));
            return QImage();
        }
    });
}

} // namespace sightline
