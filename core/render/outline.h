#pragma once

#include "core/render/gpu.h"

namespace sightline {

/// Adds the steps that draw the silhouette of `options.overlays.outlined` over `picture`, hidden parts included.
/// `draws` are the picture's own, and `mask` is scratch space.
void planOutline(Steps& steps, Gpu& gpu, const Framebuffer& picture, Framebuffer& mask, const RenderScene& renderScene,
                 const Eye& eye, const FrameOptions& options, const DrawList& draws);

} // namespace sightline
