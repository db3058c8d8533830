#pragma once

#include "ui/viewport/gl_surface.h"

#include <QImage>
#include <QOffscreenSurface>

#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>
#include <thread>

namespace sightline {

/// A thread with an OpenGL context and a Renderer that no other thread touches. It does what it is asked in order,
/// and what that throws comes back to the one who asked.
class RenderThread {
public:
    struct Drawn {
        QImage picture;
        bool exact = false;
    };

    /// On the window's thread.
    explicit RenderThread(QObject* owner);
    /// Waits for the work under way.
    ~RenderThread();

    std::future<Drawn> draw(GlSurface::Job job, const QSize& pixels);
    /// Returns when `work` is done.
    void use(const std::function<void(Renderer&)>& work);

private:
    class Context;
    using Task = std::packaged_task<Drawn(Context&)>;

    std::future<Drawn> post(Task task);
    void run();

    QOffscreenSurface m_surface;
    std::mutex m_mutex;
    std::condition_variable m_changed;
    std::deque<Task> m_tasks;
    bool m_stopping = false;
    std::thread m_thread;
};

} // namespace sightline
