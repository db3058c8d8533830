#pragma once

#include "core/scene/origin.h"

#include <functional>

namespace sightline {

/// Scene files of version 1 measure their changes to an FBX model against the nodes that Assimp 5.2 made of it. There
/// post-rotations turn the wrong way, children take on their parent's geometric transform, and a node whose matrix has
/// shear, if only from rounding, hangs below one called "NAME shear". Such a scene is read against those nodes, and
/// then carried over to the right ones.
class FbxUpgrade {
public:
    /// The model as version 1 knew it; itself unless it is FBX. Throws Error.
    std::shared_ptr<const Model> formerModel(const std::shared_ptr<const Model>& model);

    /// Ties the nodes to the real models. What the user moved, turned or added stays where it is in the world. A
    /// "shear" node is dropped, unless the scene file names it: then it stays as a group.
    void apply(NodeTable& nodes, const std::function<bool(NodeId)>& isNamed) const;

    struct Present {
        std::shared_ptr<const Model> model;
        std::vector<NodeId> ids; ///< By former id; zero for a "shear" node.
    };

private:
    std::map<std::shared_ptr<const Model>, Present> m_presentOfFormer;
};

} // namespace sightline
