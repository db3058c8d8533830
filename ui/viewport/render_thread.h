#pragma once

#include "core/support/task_queue.h"
#include "ui/viewport/gl_surface.h"

#include <QOffscreenSurface>

#include <future>
#include <memory>

namespace sightline {

/// A thread with an OpenGL context and a Renderer that no other thread touches. It does what it is asked, in order.
class RenderThread {
public:
    struct Drawn {
        QImage picture;
        bool exact = false;
    };

    /// On the window's thread.
    explicit RenderThread(QObject* owner);
    /// Waits for all that was asked.
    ~RenderThread();

    /// The future throws if this fails.
    std::future<Drawn> draw(GlSurface::Job job, const QSize& pixels);
    /// If this fails the image is null, and `failed` is called on the thread.
    std::future<QImage> take(GlSurface::Snapshot snapshot, std::function<void(const QString& cause)> failed);

private:
    class Context;

    template <typename Result>
    std::future<Result> post(std::function<Result(Context&)> work);

    QOffscreenSurface m_surface;
    std::unique_ptr<Context> m_context;
    TaskQueue m_queue{Lane::OwnThread};
};

} // namespace sightline
