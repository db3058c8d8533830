#pragma once

#include "core/scene/node_table.h"

#include <span>

namespace sightline {

/// The tree seen from above: nodes only know their parents. Made in one pass over the table.
class Hierarchy {
public:
    explicit Hierarchy(const NodeTable& nodes = {});

    /// In order of id. The children of zero are the roots.
    std::span<const NodeId> children(NodeId parent) const;

    /// The given nodes and all below them, each once. Below each given node, parents come before their children.
    std::vector<NodeId> withDescendants(std::span<const NodeId> ids) const;

private:
    std::vector<uint32_t> m_firstChild; ///< By parent id: where its children start in m_children.
    std::vector<NodeId> m_children;
};

/// By id: whether it is one of `ids`, which need not exist.
std::vector<bool> flagsOf(const NodeTable& nodes, std::span<const NodeId> ids);

/// Those of `ids` that have no ancestor among them: moving these moves them all.
std::vector<NodeId> topmost(const NodeTable& nodes, std::span<const NodeId> ids);

} // namespace sightline
