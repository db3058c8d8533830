#pragma once

#include "core/io/models/fbx/fbx_transform.h"

#include <functional>
#include <unordered_map>

namespace sightline {

struct FbxNode {
    const FbxObject* object;
    size_t parent = 0;
    std::vector<size_t> children;
    FbxPlacement placement;
    glm::dmat4 geometric{1};
    bool visible = true;   ///< By its own word, its layer's and its LOD group's.
    bool shown = true;     ///< With what it inherits too.
    bool showsAny = false; ///< It or something below it is shown.

    /// From the space of its mesh, camera or light to the world, in the file's unit.
    glm::dmat4 frame() const { return placement.world * geometric; }
    /// Such a node becomes a preset, and no object.
    bool onlyHoldsCamera() const;
};

/// A file's nodes in the pose they were saved in, parents first. Node zero is the nameless root. An object with several
/// parents is a node under each.
class FbxTree {
public:
    /// Throws Error for a cycle, or past the limits.
    explicit FbxTree(const FbxDocument& document);

    const std::deque<FbxNode>& nodes() const { return m_nodes; }
    const FbxNode& operator[](size_t index) const { return m_nodes[index]; }
    /// Its first node; zero if it has none.
    size_t indexOf(const FbxObject* object) const;

private:
    void addChildren(size_t index, size_t depth);

    const FbxDocument& m_document;
    std::deque<FbxNode> m_nodes;
    std::unordered_map<const FbxObject*, size_t> m_indices;
    std::unordered_map<const FbxObject*, bool> m_layerShows;
};

/// A camera or a light is aimed at the node that is its target, if it has one. `looking` is a frame that looks down
/// its -Z with +Y up, and `frameOf` places other nodes in the same space.
glm::dmat4 aimedAtFbxTarget(const FbxTree& tree, size_t index, const glm::dmat4& looking, const glm::dvec3& worldUp,
                            double roll, const std::function<glm::dmat4(size_t)>& frameOf);

} // namespace sightline
