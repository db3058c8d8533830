#include "core/geometry/objects.h"

#include <algorithm>

namespace sightline {

std::vector<Box> shownBounds(const NodeTable& nodes, const RenderScene& renderScene) {
    std::vector<Box> bounds(nodes.nextId());
    const auto add = [&](NodeId id, const Box& box) {
        for (; id != 0; id = nodes[id].parent) {
            const Box before = bounds[id];
            bounds[id].add(box);
            if (bounds[id] == before)
                return;
        }
    };
    for (const Instance& instance : renderScene.instances)
        add(instance.node, instance.bounds);
    for (const PlacedLight& light : renderScene.lights)
        add(light.node, {light.position, light.position});
    return bounds;
}

Objects::Objects(const NodeTable& nodes, const RenderScene& renderScene)
    : m_nodes(nodes), m_bounds(shownBounds(nodes, renderScene)), m_greatestSize(renderScene.bounds.diagonal() / 2) {}

std::vector<NodeId> Objects::of(std::span<const NodeId> parts) const {
    std::vector<NodeId> objects;
    std::vector<bool> seen(m_bounds.size());
    for (const NodeId part : parts) {
        const NodeId object = clicked(part);
        if (!seen[object])
            objects.push_back(object);
        seen[object] = true;
    }
    return objects;
}

NodeId Objects::clicked(NodeId part, NodeId entered) const {
    const std::vector<NodeId> open = lineageOf(m_nodes, entered);
    const auto isWhole = [&](NodeId id) {
        return id != 0 && m_bounds[id].diagonal() < m_greatestSize && std::ranges::find(open, id) == open.end();
    };
    while (isWhole(m_nodes[part].parent))
        part = m_nodes[part].parent;
    return part;
}

std::vector<NodeId> lineageOf(const NodeTable& nodes, NodeId id) {
    std::vector<NodeId> lineage;
    for (; id != 0; id = nodes[id].parent)
        lineage.push_back(id);
    return lineage;
}

} // namespace sightline
