#pragma once

#include "core/render/gpu.h"

namespace sightline {

/// A soft patch of shade below a render scene, darkest where things touch the ground.
class GroundShadow {
public:
    void make(Gpu& gpu, const RenderScene& renderScene, const DrawSource& source);

    /// Into the bound framebuffer.
    void draw(Programs& programs, const Eye& eye) const;
    /// For ground.vert and ground.frag, which take it for the ambient light that is kept from the ground.
    void apply(const Program& program, const Eye& eye) const;

private:
    GlObject m_darkness;
    View m_view;
    std::array<glm::dvec3, 4> m_corners{};
};

} // namespace sightline
