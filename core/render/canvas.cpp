#include "core/render/canvas.h"

#include "core/render/framebuffer.h"

namespace sightline {

Canvas::Canvas(glm::ivec2 size) : m_pixels(std::make_unique<Framebuffer>()) {
    m_pixels->reshape({.size = size});
}

Canvas::~Canvas() = default;

Target Canvas::target() const {
    return m_pixels->target();
}

void Canvas::finish() const {
    glFinish();
}

std::vector<uint8_t> Canvas::read() const {
    return m_pixels->readAll();
}

} // namespace sightline
