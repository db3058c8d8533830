#pragma once

#include "core/camera/view.h"
#include "core/lod/draw_list.h"

#include <span>

namespace sightline {

/// Thousands of small meshes cost far more in calls than in triangles. This moves them into the world and joins those
/// that share a material, for one frame. Nodes in `apart`, which is sorted, are joined only with each other. A joined
/// draw has an instance of its own, which is named after one of its nodes. Returns whether anything was joined.
bool mergeSmallDraws(DrawList& draws, const View& view, std::span<const NodeId> apart = {});

} // namespace sightline
