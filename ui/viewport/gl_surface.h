#pragma once

#include <QSize>

#include <functional>
#include <memory>

class QString;
class QWidget;

namespace sightline {

/// Why OpenGL 3.3 cannot be had; empty if it can. With a GlSurface in it, a window without OpenGL would show nothing.
QString whyNoOpenGl();

/// How OpenGL's picture gets into the window.
enum class GlRoute {
    Composed, ///< Qt blends the whole window over it with OpenGL. The picture never leaves the GPU.
    Copied,   ///< It is read back and painted like any image. Without a GPU, composing takes as long as a small scene.
};

GlRoute quickestGlRoute();

/// A widget with an OpenGL context, and a framebuffer that keeps its picture between frames.
class GlSurface {
public:
    struct Calls {
        std::function<void()> started; ///< With a new context current.
        std::function<void(unsigned framebuffer, QSize pixels)> draw;
        std::function<void()> shown;  ///< A frame is on the screen.
        std::function<void()> ending; ///< The context is about to be replaced.
        std::function<void()> lost;   ///< The driver was reset.
    };

    static std::unique_ptr<GlSurface> make(GlRoute route, Calls calls);
    virtual ~GlSurface() = default;

    virtual QWidget& widget() = 0;
    /// Asks for a call of `draw`, soon.
    virtual void requestFrame() = 0;
    /// Makes the context current.
    virtual void enter() = 0;
};

} // namespace sightline
