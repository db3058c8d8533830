#include "core/scene/hierarchy.h"

#include <numeric>

namespace sightline {

Hierarchy::Hierarchy(const NodeTable& nodes) : m_firstChild(nodes.nextId() + 1), m_children(nodes.size()) {
    nodes.forEach([&](const Node& node) { ++m_firstChild[node.parent + 1]; });
    std::partial_sum(m_firstChild.begin(), m_firstChild.end(), m_firstChild.begin());
    std::vector<uint32_t> next = m_firstChild;
    nodes.forEach([&](const Node& node) { m_children[next[node.parent]++] = node.id; });
}

std::span<const NodeId> Hierarchy::children(NodeId parent) const {
    if (parent + 1 >= m_firstChild.size())
        return {};
    return {m_children.begin() + m_firstChild[parent], m_children.begin() + m_firstChild[parent + 1]};
}

std::vector<NodeId> Hierarchy::withDescendants(std::span<const NodeId> ids) const {
    std::vector<NodeId> result;
    std::vector<bool> seen(m_firstChild.size());
    std::vector<NodeId> pending(ids.rbegin(), ids.rend());
    while (!pending.empty()) {
        const NodeId id = pending.back();
        pending.pop_back();
        if (id >= seen.size() || seen[id])
            continue;
        seen[id] = true;
        result.push_back(id);
        const auto below = children(id);
        pending.insert(pending.end(), below.rbegin(), below.rend());
    }
    return result;
}

std::vector<bool> flagsOf(const NodeTable& nodes, std::span<const NodeId> ids) {
    std::vector<bool> flags(nodes.nextId());
    for (const NodeId id : ids)
        if (id < flags.size())
            flags[id] = true;
    return flags;
}

std::vector<NodeId> topmost(const NodeTable& nodes, std::span<const NodeId> ids) {
    const std::vector<bool> given = flagsOf(nodes, ids);
    std::vector<NodeId> result;
    for (const NodeId id : ids) {
        NodeId ancestor = nodes[id].parent;
        while (ancestor != 0 && !given[ancestor])
            ancestor = nodes[ancestor].parent;
        if (ancestor == 0)
            result.push_back(id);
    }
    return result;
}

} // namespace sightline
