#pragma once

#include "core/io/models/gltf/gltf_file.h"
#include "core/io/models/gltf/gltf_transform.h"

namespace sightline {

struct GltfNode {
    JsonView json;
    std::optional<size_t> parent;
    std::vector<size_t> children;
    glm::dmat4 local{1};
    glm::dmat4 world{1};
};

/// A file's nodes, checked to form trees.
struct GltfTree {
    std::vector<GltfNode> nodes;
    std::vector<size_t> shown; ///< Those of the default scene, parents before their children.
};

GltfTree readGltfTree(const GltfFile& file);

/// Of a node that has no "matrix".
GltfTransform gltfTransformOfNode(const JsonView& node);

/// How many copies of its mesh a node places through EXT_mesh_gpu_instancing, without reading them.
size_t gltfInstanceCount(const GltfFile& file, const JsonView& node);
/// Their transforms within the node.
std::vector<glm::dmat4> readGltfInstances(const GltfFile& file, const JsonView& node);

} // namespace sightline
