#pragma once

#include "core/io/models/gltf/gltf_nodes.h"

namespace sightline {

/// Adds a path for each animation that moves a camera of the default scene, or a node above it, or that changes its
/// lens through KHR_animation_pointer. `cameras` holds their presets, in the order of the nodes.
void addGltfCameraPaths(CameraSet& cameras, const GltfFile& file, const GltfTree& tree, const ModelSource& source);

} // namespace sightline
