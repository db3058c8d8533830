#include "core/io/scene_notes.h"

#include <algorithm>
#include <map>

namespace sightline {

struct SceneNotes {
    struct OfEntry {
        std::vector<std::string> comments;
        std::map<std::vector<std::string>, std::string> values; ///< As JSON, by the way to them within the entry.
    };

    OfEntry top;
    std::map<NodeId, OfEntry> nodes;
    std::map<PresetId, OfEntry> presets;
    std::map<std::string, OfEntry> paths;
};

namespace {

/// A comment, and the item of one of the top level's lists that it is in or beside.
struct PlacedComment {
    std::string_view text;
    std::string_view list; ///< Empty for none.
    size_t item = 0;
};

/// Where the string or comment that starts at `start` ends.
size_t endOfToken(std::string_view text, size_t start) {
    if (text[start] == '/' && text[start + 1] == '*')
        return text.find("*/", start + 2) + 2;
    if (text[start] == '/')
        return std::min(text.find_first_of("\r\n", start), text.size());
    size_t end = start + 1;
    while (text[end] != '"')
        end += text[end] == '\\' ? 2 : 1;
    return end + 1;
}

/// `text` is valid JSON. Between two items, a comment goes with the one on its line, or else with the next.
std::vector<PlacedComment> commentsIn(std::string_view text) {
    text = text.substr(0, text.find('\0')); // As far as the parser reads.
    std::vector<PlacedComment> comments;
    std::string_view key;
    int depth = 0;
    size_t itemsBegun = 0;
    bool onLineOfItem = false;
    for (size_t at = 0, end = 0; at < text.size(); at = end) {
        const char next = text[at];
        end = next == '"' || next == '/' ? endOfToken(text, at) : at + 1;
        if (next == '/') {
            const size_t item = itemsBegun - (depth > 2 || onLineOfItem ? 1 : 0);
            comments.push_back({text.substr(at, end - at), depth >= 2 ? key : "", item});
        } else if (next == '"' && depth == 1) {
            key = text.substr(at + 1, end - at - 2);
            itemsBegun = 0;
            onLineOfItem = false;
        } else if (next == '{' || next == '[') {
            itemsBegun += ++depth == 3 ? 1 : 0;
        } else if (next == '}' || next == ']') {
            onLineOfItem = depth-- == 3;
        } else if (next == '\n') {
            onLineOfItem = false;
        }
    }
    return comments;
}

NodeId idOfEntry(const JsonView& entry) {
    return static_cast<NodeId>(entry["id"].number());
}

SceneNotes::OfEntry& notesOn(SceneNotes& notes, const JsonView& json, std::string_view list, size_t item) {
    if ((list != "nodes" && list != "presets" && list != "paths") || !json.has(list) || item >= json[list].size())
        return notes.top;
    if (list == "presets")
        return notes.presets[static_cast<PresetId>(item + 1)];
    const JsonView entry = json[list].at(item);
    return list == "nodes" ? notes.nodes[idOfEntry(entry)] : notes.paths[entry["name"].string()];
}

/// A value is left out if what held it is no longer written, or its key has come to mean something.
void addNotes(Json& entry, const SceneNotes::OfEntry& notes) {
    for (const auto& [way, value] : notes.values) {
        Json::json_pointer pointer;
        for (const std::string& step : way)
            pointer /= step;
        if (entry.contains(pointer.parent_pointer()) && entry.at(pointer.parent_pointer()).is_object() &&
            !entry.contains(pointer))
            entry[pointer] = Json::parse(value);
    }
    addComments(entry, notes.comments);
}

template <typename Key>
void addNotes(Json& entry, const std::map<Key, SceneNotes::OfEntry>& all, const Key& key) {
    if (const auto found = all.find(key); found != all.end())
        addNotes(entry, found->second);
}

} // namespace

std::shared_ptr<const SceneNotes> readNotes(std::string_view text, const JsonView& json) {
    const std::vector<PlacedComment> comments = commentsIn(text);
    const auto values = json.allSetAside();
    if (comments.empty() && values.empty())
        return nullptr;
    auto notes = std::make_shared<SceneNotes>();
    for (const PlacedComment& comment : comments)
        notesOn(*notes, json, comment.list, comment.item).comments.emplace_back(comment.text);
    for (const auto& [way, value] : values) {
        const bool listed = way.size() > 2 && json[way[0]].isArray();
        if (listed && way.size() > 4 && way[0] == "nodes" && way[2] == "changed") {
            const JsonView changed = json["nodes"].at(std::stoul(way[1]))["changed"].at(std::stoul(way[3]));
            notes->nodes[idOfEntry(changed)].values[{way.begin() + 4, way.end()}] = value;
        } else if (listed) {
            notesOn(*notes, json, way[0], std::stoul(way[1])).values[{way.begin() + 2, way.end()}] = value;
        } else {
            notes->top.values[way] = value;
        }
    }
    return notes;
}

std::vector<NodeId> nodesWithNotes(const Scene& scene) {
    std::vector<NodeId> ids;
    if (scene.notes)
        for (const auto& [id, notes] : scene.notes->nodes)
            ids.push_back(id);
    return ids;
}

void writeNotes(Json& json, const Scene& scene) {
    if (!scene.notes)
        return;
    const SceneNotes& notes = *scene.notes;
    for (size_t i = 0; i < scene.cameras.presets().size(); ++i)
        addNotes(json["presets"][i], notes.presets, scene.cameras.presets()[i].id);
    for (size_t i = 0; i < scene.cameras.paths.size(); ++i)
        addNotes(json["paths"][i], notes.paths, scene.cameras.paths[i].name);
    for (Json& entry : json["nodes"]) {
        if (entry.contains("changed"))
            for (Json& changed : entry["changed"])
                addNotes(changed, notes.nodes, changed["id"].get<NodeId>());
        addNotes(entry, notes.nodes, entry["id"].get<NodeId>());
    }
    addNotes(json, notes.top);
}

} // namespace sightline
