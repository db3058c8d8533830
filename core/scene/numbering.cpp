#include "core/scene/numbering.h"

#include "core/scene/hierarchy.h"

#include <map>

namespace sightline {
namespace {

/// Who has which name under which parent. One flat table: a set of strings would cost more than copying the nodes.
class TakenNames {
public:
    explicit TakenNames(const NodeTable& nodes) : m_nodes(nodes), m_slots(2 * nodes.size() + 1) {}

    /// False if a sibling has taken the node's name before.
    bool take(const Node& node) {
        const auto hash = static_cast<uint32_t>(std::hash<std::string>()(node.name)) + node.parent * 2654435761U;
        size_t index = hash % m_slots.size();
        for (; m_slots[index].owner != 0; index = (index + 1) % m_slots.size())
            if (const auto [its, owner] = m_slots[index];
                its == hash && m_nodes[owner].parent == node.parent && m_nodes[owner].name == node.name)
                return false;
        m_slots[index] = {hash, node.id};
        return true;
    }

private:
    struct Slot {
        uint32_t hash = 0;
        NodeId owner = 0;
    };

    const NodeTable& m_nodes;
    std::vector<Slot> m_slots;
};

/// "Chair" for "Chair 12".
std::string withoutNumber(const std::string& name) {
    const size_t last = name.find_last_not_of("0123456789");
    return last != std::string::npos && last + 1 < name.size() && name[last] == ' ' ? name.substr(0, last) : name;
}

} // namespace

void numberNames(NodeTable& nodes, std::span<const NodeId> ids) {
    const std::vector<bool> given = flagsOf(nodes, ids);
    std::vector<bool> holdsGiven(nodes.nextId());
    for (const NodeId id : ids)
        holdsGiven[nodes[id].parent] = true;
    TakenNames names(nodes);
    nodes.forEach([&](const Node& node) {
        if (holdsGiven[node.parent] && !given[node.id])
            names.take(node);
    });
    std::map<std::pair<NodeId, std::string>, int> lastNumbers; // By parent and stem, where 2 was not free.
    for (const NodeId id : ids) {
        Node& node = nodes.edit(id);
        if (names.take(node))
            continue;
        const std::string stem = withoutNumber(node.name);
        node.name = stem + " 2";
        while (!names.take(node))
            node.name = stem + " " + std::to_string(++lastNumbers.try_emplace({node.parent, stem}, 2).first->second);
    }
}

} // namespace sightline
