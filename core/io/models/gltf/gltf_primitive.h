#pragma once

#include "core/io/models/gltf/gltf_compression.h"

namespace sightline {

/// How a node bends its mesh when nothing is animated.
struct GltfRestPose {
    std::vector<double> morphWeights;
    std::vector<glm::mat4> joints; ///< From the mesh's space to the node's. None without a skin.
};

/// `decoded` holds those of its arrays that were compressed. Null if the primitive has nothing to draw.
std::shared_ptr<const Geometry> readGltfPrimitive(const GltfFile& file, const JsonView& primitive, GltfArrays decoded,
                                                  const GltfRestPose& pose);

} // namespace sightline
