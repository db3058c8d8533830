#pragma once

#include "core/render/headless_context.h"
#include "core/render/renderer.h"

namespace sightline {

class Framebuffer;

/// Stands in for a window, so that a Renderer can be timed and tested with no display. Make it before the Renderer.
class Canvas {
public:
    /// Throws Error if there is no usable OpenGL.
    explicit Canvas(glm::ivec2 size);
    ~Canvas();

    Target target() const;
    /// Waits until all that was drawn is in the pixels.
    void finish() const;
    /// RGBA, top row first.
    std::vector<uint8_t> read() const;

private:
    HeadlessContext m_context;
    std::unique_ptr<Framebuffer> m_pixels;
};

} // namespace sightline
