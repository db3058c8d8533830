#pragma once

#include "core/scene/render_scene.h"

namespace sightline {

/// By node id: bounds in the world of what the render scene shows of each node and its descendants, lights included.
std::vector<Box> shownBounds(const NodeTable& nodes, const RenderScene& renderScene);

/// A scene as a person sees it: a chair is one object, however many nodes it has, and the room round it is not.
/// An object is the outermost group or node that is less than half as large as all that is shown.
class Objects {
public:
    Objects(const NodeTable& nodes, const RenderScene& renderScene);

    /// The objects that these nodes belong to, each once.
    std::vector<NodeId> of(std::span<const NodeId> parts) const;

    /// What a click on `part` selects: its object, or the next level inside if `entered` is or lies in that.
    NodeId clicked(NodeId part, NodeId entered = 0) const;

private:
    const NodeTable& m_nodes;
    std::vector<Box> m_bounds;
    double m_greatestSize;
};

/// The node and those above it, from the inside out. Empty for zero.
std::vector<NodeId> lineageOf(const NodeTable& nodes, NodeId id);

} // namespace sightline
