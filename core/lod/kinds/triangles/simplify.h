#pragma once

#include "core/lod/kinds/triangles/loss.h"
#include "core/lod/submesh.h"

namespace sightline {

inline constexpr size_t largestSimplified = 2048; ///< Triangles.

enum class Seams {
    Keep,
    /// Only textures keep theirs. The result is shaded flat. For meshes whose every face has vertices of its own.
    Dissolve,
};

struct Simplified {
    Geometry mesh;
    Loss loss;
};

/// About `share` as many triangles that look like the given ones. Their border stays exactly as it is, so the result
/// still fits whatever they touched. Vertices need not be shared: equal ones are joined.
Simplified simplify(const Geometry& geometry, std::span<const uint32_t> triangles, float share, Seams seams);

} // namespace sightline
