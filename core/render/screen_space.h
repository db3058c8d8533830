#pragma once

#include "core/render/frame_request.h"
#include "core/render/gpu.h"

namespace sightline {

/// What a surface needs to know of others near it in the picture: ambient occlusion, eye-dome lighting, and what lies
/// behind glass. They are made first, in a guide: a coarser picture with a wide margin. Every tile of a picture gets
/// the same texels, so tiles leave no seams and nothing fades at the border.
class ScreenSpace {
public:
    /// Adds the steps that make the occlusion for a view.
    void plan(Steps& steps, Gpu& gpu, const FrameRequest& request, const View& pinhole, const DrawSource& source);

    const View& guide() const { return m_guide; }
    /// Of a pixel, in the guide's texels.
    float pixelWidth() const { return m_pixelWidth; }
    /// For the caller to draw the guide into, without what refracts. Then it calls blurBehindGlass.
    Framebuffer& behindGlass() { return m_buffers->behindGlass; }
    void blurBehindGlass() const;

    /// Sets the uniforms of screen_space.glsl.
    void apply(const Program& program, const View& pinhole) const;

private:
    struct Buffers {
        Framebuffer depths;
        Framebuffer occlusion;
        Framebuffer halfBlurred;
        Framebuffer behindGlass;
    };

    void planOcclusion(Steps& steps, Gpu& gpu, const View& pinhole, bool eyeDome, int bands) const;
    glm::vec3 toGuide(const View& pinhole) const;

    std::shared_ptr<Buffers> m_buffers = std::make_shared<Buffers>(); ///< Copies share them, and keep their own guide.
    View m_guide;
    float m_pixelWidth = 1;
    float m_reach = 0; ///< Texels.
};

/// Whether a draw's depth is in the guide. If not, it neither gives nor gets occlusion.
bool isInGuide(const Geometry& geometry, const Material& material);
/// Whether it is lit by eye-dome lighting instead.
bool isDenseCloud(const Draw& draw);

} // namespace sightline
