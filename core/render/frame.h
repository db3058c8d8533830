#pragma once

#include "core/render/offscreen_renderer.h"
#include "core/render/shadows.h"

namespace sightline {

/// All that decides a picture. What it points to must outlive the steps that are planned from it.
struct FrameRequest {
    const RenderScene* renderScene = nullptr;
    Projection view;
    FrameOptions options;
    Pass pass = Pass::Color;
    const SunShadow* sun = nullptr;
    const GroundShadow* ground = nullptr;
    bool sliced = false; ///< Whether each step must be short, even at some cost to the whole.
};

/// A point or an outline whose centre lies this many pixels outside a tile still reaches into it.
inline constexpr int tileMargin = 32;

/// The options for the rows from `top` to `bottom`, in heights of the picture: their share of the background's
/// gradient.
FrameOptions optionsForRows(FrameOptions options, double top, double bottom);

/// How many times finer than its pixels a request is drawn, each way.
int finenessOf(const FrameRequest& request, const GlAbilities& abilities);

/// One picture: its buffers, and the order of its passes.
class Frame {
public:
    /// Adds the steps after which picture() holds the request.
    void plan(Steps& steps, Gpu& gpu, const FrameRequest& request, const DrawSource& source);

    const Framebuffer& picture() const { return m_isWarped ? m_warped : m_plain; }

private:
    void planColor(Steps& steps, Gpu& gpu, const FrameRequest& request, const View& pinhole, const DrawList& draws);
    void planData(Steps& steps, Gpu& gpu, const FrameRequest& request, const View& pinhole, const DrawList& draws);

    Framebuffer m_multisampled;
    Framebuffer m_plain;
    Framebuffer m_mask;
    Framebuffer m_warped;
    bool m_isWarped = false;
};

} // namespace sightline
