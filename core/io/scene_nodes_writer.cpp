#include "core/io/model_origin.h"
#include "core/io/scene_nodes.h"
#include "core/support/text.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace sightline {
namespace {

class SceneNodesWriter {
public:
    SceneNodesWriter(const NodeTable& nodes, std::span<const NodeId> named, std::filesystem::path folder)
        : m_nodes(nodes), m_folder(std::move(folder)), m_named(named.begin(), named.end()), m_heads(nodes.nextId()) {
        const Hierarchy hierarchy(nodes);
        for (const NodeId id : hierarchy.withDescendants(hierarchy.children(0))) {
            const Node& node = nodes[id];
            m_heads[id] = comesWithParent(node) ? m_heads[node.parent] : id;
            if (m_heads[id] != id)
                m_followers[m_heads[id]].push_back(id);
        }
        nodes.forEach([&](const Node& node) {
            if (m_heads[node.id] == node.id)
                m_named.insert(node.parent);
        });
    }

    void write(Json& json) {
        Json entries = Json::array();
        m_nodes.forEach([&](const Node& node) {
            if (m_heads[node.id] == node.id)
                entries.push_back(entryOf(node));
        });
        makeRoomIn(json);
        json["nodes"] = std::move(entries);
        if (Json images = m_entryWriter.images(); !images.empty())
            json["images"] = std::move(images);
    }

private:
    static uint64_t slot(NodeId parent, NodeId inModel) { return uint64_t{parent} << 32 | inModel; }

    /// An ordered object copies all its values each time it grows, so it gets its room at once.
    static void makeRoomIn(Json& object) { object.get_ref<Json::object_t&>().reserve(10); }

    static Json entryWithId(NodeId id) {
        Json entry = Json::object();
        makeRoomIn(entry);
        entry["id"] = id;
        return entry;
    }

    /// Whether it is still where its model has it. Of several copies there, only the first is.
    bool comesWithParent(const Node& node) {
        const NodeOrigin* above = node.parent != 0 ? m_nodes[node.parent].origin.get() : nullptr;
        return node.origin && above && above->model == node.origin->model &&
               above->node == node.origin->original().parent &&
               m_filledSlots.insert(slot(node.parent, node.origin->node)).second;
    }

    Json entryOf(const Node& node) {
        Json entry = entryWithId(node.id);
        if (node.parent != 0)
            entry["parent"] = node.parent;
        if (node.origin) {
            entry["model"] = relativePath(*node.origin->model);
            if (node.origin->model->awaitsUpgrade)
                entry["changes_version"] = 1;
            if (!isModelRoot(node))
                entry["node"] = namePath(*node.origin->model, node.origin->node);
        }
        m_entryWriter.write(entry, node);
        if (node.origin) {
            std::vector<NodeId>& followers = m_followers[node.id];
            std::ranges::sort(followers, {}, [&](NodeId id) { return m_nodes[id].origin->node; });
            if (node.origin->pending.ids.empty())
                writeIdRuns(entry, followers);
            else
                entry["ids"] = node.origin->pending.ids;
            writeRemoved(entry, node);
            for (const NodeId id : followers)
                writeRemoved(entry, m_nodes[id]);
            for (const NodeId id : followers)
                writeChanged(entry, m_nodes[id]);
        }
        return entry;
    }

    static void writeIdRuns(Json& entry, const std::vector<NodeId>& ids) {
        for (size_t first = 0, last = 0; first < ids.size(); first = ++last) {
            while (last + 1 < ids.size() && ids[last + 1] == ids[last] + 1)
                ++last;
            entry["ids"].push_back(Json::array({ids[first], ids[last]}));
        }
    }

    void writeRemoved(Json& entry, const Node& parent) const {
        const Model& model = *parent.origin->model;
        for (const NodeId child : model.hierarchy.children(parent.origin->node))
            if (!m_filledSlots.contains(slot(parent.id, child)))
                entry["removed"].push_back(namePath(model, child));
    }

    void writeChanged(Json& entry, const Node& node) {
        m_changes.clear();
        m_entryWriter.write(m_changes, node);
        if (m_changes.empty() && !m_named.contains(node.id))
            return;
        Json changed = entryWithId(node.id);
        changed["node"] = namePath(*node.origin->model, node.origin->node);
        for (auto item = m_changes.begin(); item != m_changes.end(); ++item)
            changed[item.key()] = std::move(*item);
        entry["changed"].push_back(std::move(changed));
    }

    const std::string& relativePath(const Model& model) {
        std::string& text = m_paths[&model];
        if (text.empty())
            text = toUtf8((byShortestWay(model.path.parent_path(), m_folder) / model.path.filename())
                              .lexically_proximate(m_folder));
        return text;
    }

    const NodeTable& m_nodes;
    std::filesystem::path m_folder;
    std::unordered_set<NodeId> m_named;
    std::vector<NodeId> m_heads; ///< By id: the node whose entry brings this one along; its own id if it has an entry.
    std::unordered_map<NodeId, std::vector<NodeId>> m_followers;
    std::unordered_set<uint64_t> m_filledSlots;
    std::unordered_map<const Model*, std::string> m_paths;
    EntryWriter m_entryWriter;
    Json m_changes = Json::object(); ///< Of one node; kept for its memory.
};

} // namespace

std::filesystem::path byShortestWay(const std::filesystem::path& wanted, const std::filesystem::path& folder) {
    const std::string way = toUtf8(wanted.lexically_proximate(folder));
    if (!way.starts_with(".."))
        return wanted;
    std::error_code error;
    const std::filesystem::path real = std::filesystem::weakly_canonical(wanted, error);
    return !error && toUtf8(real.lexically_proximate(folder)).size() < way.size() ? real : wanted;
}

void writeNodeKeys(Json& json, const NodeTable& nodes, std::span<const NodeId> named,
                   const std::filesystem::path& folder) {
    SceneNodesWriter(nodes, named, folder).write(json);
}

} // namespace sightline
