#pragma once

#include "core/scene/node.h"

namespace sightline {

/// Nodes by id. Copies share the pages that neither has changed, so a copy of 100,000 nodes takes microseconds:
/// undo steps and worker threads simply keep whole scenes.
class NodeTable {
public:
    /// Null if there is no such node. Any change to the table may move nodes.
    const Node* find(NodeId id) const {
        const size_t page = id / pageSize;
        const Node* node = page < m_pages.size() && m_pages[page] ? &(*m_pages[page])[id % pageSize] : nullptr;
        return node && node->id != 0 ? node : nullptr;
    }
    /// The node must exist.
    const Node& operator[](NodeId id) const { return (*m_pages[id / pageSize])[id % pageSize]; }
    Node& edit(NodeId id);

    /// Stores the node under the next unused id, and returns that.
    NodeId add(Node node);
    /// Stores the node under its own id.
    void put(Node node);
    /// `add` gives no id up to this one from now on.
    void reserveIds(NodeId last);
    /// Removes one node; its children are the caller's concern.
    void erase(NodeId id);

    size_t size() const { return m_size; }
    bool empty() const { return m_size == 0; }
    /// Greater than every id ever used here.
    NodeId nextId() const { return m_nextId; }

    /// In order of id, which is also the order of siblings.
    template <typename Visit>
    void forEach(const Visit& visit) const {
        for (const auto& page : m_pages)
            if (page)
                for (const Node& node : *page)
                    if (node.id != 0)
                        visit(node);
    }

    /// The ids of the nodes that were added, removed or changed, in order. Shared pages cost nothing.
    std::vector<NodeId> differencesFrom(const NodeTable& other) const;
    bool operator==(const NodeTable& other) const;

private:
    static constexpr size_t pageSize = 32;
    using Page = std::array<Node, pageSize>;

    template <typename Visit>
    bool visitDifferences(const NodeTable& other, const Visit& visit) const;

    std::vector<std::shared_ptr<Page>> m_pages;
    size_t m_size = 0;
    NodeId m_nextId = 1;
};

} // namespace sightline
