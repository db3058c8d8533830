#pragma once

#include "core/scene/material.h"

#include <algorithm>

namespace sightline {

/// There is no surface where the alphas of material, texture and vertices multiply to less than this: nothing to pick,
/// and no hit in a data pass. Glass is a surface, however thin its alpha, unless its texture or vertices clear it.
inline float holeAlphaOf(const Material& material) {
    switch (material.alphaMode) {
    case AlphaMode::Mask: return material.alphaCutoff;
    case AlphaMode::Blend: return std::max(0.02F * material.color.a, 1e-6F);
    default: return 0;
    }
}

/// Whether what lies behind it shows through, so that it is drawn last and hides nothing.
inline bool isSeeThrough(const Material& material) {
    return material.alphaMode == AlphaMode::Blend || material.transmission > 0;
}

/// Whether it is see-through all over, as a window is and a leaf is not.
inline bool isGlass(const Material& material) {
    return material.transmission > 0 || (material.alphaMode == AlphaMode::Blend && material.color.a < 0.9F);
}

} // namespace sightline
