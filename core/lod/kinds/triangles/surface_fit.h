#pragma once

#include "core/lod/kinds/triangles/loss.h"
#include "core/lod/kinds/triangles/surface_match.h"

namespace sightline {

/// Simplifying keeps some vertices as they were, so round things shrink and fine shading turns into noise. This moves
/// the positions, normals and colours inside `coarse` to the mean of what they stand for, and measures what is still
/// lost. `formerIndices` are the triangles of `fine`, in terms of the vertices of `coarse`.
Loss fitSurface(Geometry& coarse, const Geometry& fine, std::span<const uint32_t> formerIndices);

} // namespace sightline
