#include "core/scene/node_table.h"

#include <algorithm>

namespace sightline {

Node& NodeTable::edit(NodeId id) {
    m_pages.resize(std::max(m_pages.size(), id / pageSize + 1));
    std::shared_ptr<Page>& page = m_pages[id / pageSize];
    if (page.use_count() != 1)
        page = page ? std::make_shared<Page>(*page) : std::make_shared<Page>();
    return (*page)[id % pageSize];
}

NodeId NodeTable::add(Node node) {
    const NodeId id = node.id = m_nextId;
    put(std::move(node));
    return id;
}

void NodeTable::put(Node node) {
    Node& slot = edit(node.id);
    m_size += slot.id == 0 ? 1 : 0;
    reserveIds(node.id);
    slot = std::move(node);
}

void NodeTable::reserveIds(NodeId last) {
    m_nextId = std::max(m_nextId, last + 1);
}

void NodeTable::erase(NodeId id) {
    if (!find(id))
        return;
    edit(id) = {};
    --m_size;
}

/// Goes on while `visit` returns true, and says whether it came to the end.
template <typename Visit>
bool NodeTable::visitDifferences(const NodeTable& other, const Visit& visit) const {
    for (size_t page = 0; page < std::max(m_pages.size(), other.m_pages.size()); ++page) {
        if (page < std::min(m_pages.size(), other.m_pages.size()) && m_pages[page] == other.m_pages[page])
            continue;
        for (auto id = static_cast<NodeId>(page * pageSize); id < (page + 1) * pageSize; ++id) {
            const Node* mine = find(id);
            const Node* theirs = other.find(id);
            if ((mine && theirs ? *mine != *theirs : mine != theirs) && !visit(id))
                return false;
        }
    }
    return true;
}

std::vector<NodeId> NodeTable::differencesFrom(const NodeTable& other) const {
    std::vector<NodeId> ids;
    visitDifferences(other, [&](NodeId id) {
        ids.push_back(id);
        return true;
    });
    return ids;
}

bool NodeTable::operator==(const NodeTable& other) const {
    return visitDifferences(other, [](NodeId) { return false; });
}

} // namespace sightline
