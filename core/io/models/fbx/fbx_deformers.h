#pragma once

#include "core/io/models/fbx/fbx_tree.h"

namespace sightline {

/// A geometry's control points, in the space of the node's mesh.
struct FbxPoints {
    std::vector<glm::dvec3> positions;
    std::vector<glm::mat3> normalTurns; ///< How a skin turns the normals at each. Empty without a skin.
};

/// With blend shapes and skins in the pose that the file was saved in. Throws Error.
FbxPoints readFbxPoints(const FbxDocument& document, const FbxTree& tree, const FbxNode& node,
                        const FbxObject& geometry);

} // namespace sightline
