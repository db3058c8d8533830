#pragma once

#include "ui/viewport/gl_surface.h"

#include <QOffscreenSurface>

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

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
    void run();

    QOffscreenSurface m_surface;
    std::mutex m_mutex;
    std::condition_variable m_changed;
    std::deque<std::function<void(Context&)>> m_tasks;
    bool m_stopping = false;
    std::thread m_thread;
};

} // namespace sightline
