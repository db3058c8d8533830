#pragma once

#include "core/io/models/gltf/gltf_compression.h"
#include "core/io/models/gltf/gltf_materials.h"

namespace sightline {

/// How a node bends its mesh when nothing is animated.
struct GltfRestPose {
    std::vector<double> morphWeights;
    std::vector<glm::mat4> joints; ///< From the mesh's space to the node's. None without a skin.
    glm::dvec3 origin{0};          ///< Has been taken off the joints, whose floats could not hold map coordinates.
};

/// `decoded` holds those of its arrays that were compressed. Null if the primitive has nothing to draw.
std::shared_ptr<const Geometry> readGltfPrimitive(const GltfFile& file, const JsonView& primitive, GltfArrays decoded,
                                                  const GltfRestPose& pose, const GltfUvSets& uvSets);

} // namespace sightline
