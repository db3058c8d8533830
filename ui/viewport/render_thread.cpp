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
    m_thread = std::thread(&RenderThread::run, this);
}

RenderThread::~RenderThread() {
    {
        const std::scoped_lock lock(m_mutex);
        m_stopping = true;
    }
    m_changed.notify_one();
    m_thread.join();
}

template <typename Result>
std::future<Result> RenderThread::post(std::function<Result(Context&)> work) {
    const auto task = std::make_shared<std::packaged_task<Result(Context&)>>(std::move(work));
    const std::scoped_lock lock(m_mutex);
    m_tasks.emplace_back([task](Context& context) { (*task)(context); });
    m_changed.notify_one();
    return task->get_future();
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

void RenderThread::run() {
    Context context(m_surface);
    while (true) {
        std::unique_lock lock(m_mutex);
        m_changed.wait(lock, [this] { return m_stopping || !m_tasks.empty(); });
        if (m_tasks.empty())
            return;
        const auto task = std::move(m_tasks.front());
        m_tasks.pop_front();
        lock.unlock();
        task(context);
    }
}

} // namespace sightline
