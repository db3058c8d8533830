#pragma once

#include "core/camera/projection.h"
#include "core/render/lights.h"

// Where the shadow maps look from. No OpenGL.
namespace sightline {

inline constexpr size_t mostCascadedSuns = 4;
inline constexpr size_t mostCascades = 6;

/// Square views of one size, the same number for each of the first lights in turn.
struct ShadowLayout {
    std::vector<View> views;
    size_t lights = 0;
    bool cascaded = false;
    std::optional<glm::dvec4> cut; ///< A plane in the world. Only what is on its positive side casts shadows.

    bool operator==(const ShadowLayout&) const = default;
};

/// One view of all the render scene for the first sun, which holds wherever the camera goes.
ShadowLayout wholeSceneLayout(const Lights& lights, const RenderScene& renderScene, int side);

/// For each sun, views of ever farther slices of what a picture shows, so that a texel is about as large as a pixel
/// everywhere. `section` is as in Preset.
ShadowLayout cascadeLayout(const Lights& lights, const RenderScene& renderScene, const Projection& picture,
                           const Box& receivers, const std::optional<double>& section);

/// For each lamp, the faces of a cube: towards +X, -X, +Y, -Y, +Z and -Z of eye space.
ShadowLayout lampLayout(const Lights& lights, const RenderScene& renderScene, int mostLayers);

} // namespace sightline
