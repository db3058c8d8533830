#pragma once

#include <QImage>

#include <functional>
#include <future>
#include <memory>

class QWidget;

namespace sightline {

class Renderer;

/// Says which contexts Qt is to make. Call it before there is an application.
void configureOpenGl();

/// How OpenGL's picture gets into the window.
enum class GlRoute {
    Composed, ///< Qt blends the whole window over it with OpenGL. The picture never leaves the GPU.
    Copied,   ///< It is drawn on another thread, read back and painted like any image: for a software renderer.
};

/// Throws Error if there is no usable OpenGL. With a GlSurface in it, such a window would show nothing at all.
GlRoute quickestGlRoute();

/// One that needs no waiting for.
std::future<QImage> readyImage(const QImage& image = {});

/// A widget with an OpenGL context and a Renderer. Once it has failed, it does nothing more.
class GlSurface {
public:
    // Both may run on another thread, after whoever asked has gone on.
    /// Fills the framebuffer, and returns whether the picture is exact.
    using Job = std::function<bool(Renderer&, unsigned framebuffer)>;
    using Snapshot = std::function<QImage(Renderer&)>;

    /// All are made on the window's thread.
    struct Calls {
        std::function<Job(QSize pixels)> plan;
        std::function<void(bool exact)> drawn; ///< Comes before the next `plan`.
        std::function<void()> shown;           ///< The widget is on the screen, with all that was planned.
        std::function<void(const QString& cause)> failed;
    };

    static std::unique_ptr<GlSurface> composed(Calls calls);
    static std::unique_ptr<GlSurface> copied(Calls calls);
    virtual ~GlSurface() = default;

    virtual QWidget& widget() = 0;
    /// Asks for a call of `plan`, soon.
    virtual void requestFrame() = 0;
    /// The image is null if that fails, or there is no renderer yet.
    virtual std::future<QImage> take(Snapshot snapshot) = 0;

protected:
    explicit GlSurface(Calls calls) : m_calls(std::move(calls)) {}

    void fail(const QString& cause);
    /// Fails if `work` throws.
    void attempt(const std::function<void()>& work);

    Calls m_calls;

private:
    bool m_failed = false;
};

} // namespace sightline
