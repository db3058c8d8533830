#pragma once

#include "core/render/gpu.h"

namespace sightline {

/// The shadow map of a render scene's sun. It covers the whole render scene, so that it holds wherever the camera goes.
class SunMap {
public:
    static constexpr int exactSide = 2048;

    /// Adds the steps that make it, if the render scene has a sun that casts shadows.
    void plan(Steps& steps, Gpu& gpu, const RenderScene& renderScene, const DrawSource& source, int side = exactSide);

    /// Null until it is made.
    const SunShadow* shadow() const { return m_shadow ? &*m_shadow : nullptr; }

private:
    Framebuffer m_depth;
    std::optional<SunShadow> m_shadow;
};

/// A soft patch of shade below a render scene, darkest where things touch the ground.
class GroundShadow {
public:
    void make(Gpu& gpu, const RenderScene& renderScene, const DrawSource& source);

    /// Into the bound framebuffer.
    void draw(Programs& programs, const Eye& eye) const;

private:
    GlObject m_darkness;
    std::array<glm::dvec3, 4> m_corners{};
};

} // namespace sightline
