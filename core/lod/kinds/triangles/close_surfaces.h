#pragma once

#include "core/lod/kinds/triangles/mesh_levels.h"
#include "core/scene/render_scene.h"

#include <map>
#include <unordered_set>

namespace sightline {

/// For each part of a node, the groups whose simpler self would break through a surface of another colour that runs
/// close by: a coat on a wall, a road on a terrain, the skin under a shirt. An error far below a pixel shows there.
using FragileGroups = std::map<std::pair<NodeId, const Geometry*>, std::unordered_set<const MeshLevel::Group*>>;

/// Measures the gaps between the exact surfaces of the largest instances, and between the layers of each, at a sample
/// of places. `levelsOf` gives null for a geometry that has none.
FragileGroups findFragileGroups(const RenderScene& renderScene,
                                const std::function<const MeshLevels*(const Geometry&)>& levelsOf,
                                const Progress& progress);

} // namespace sightline
