#include "ui/outliner/outliner_rows.h"

#include "core/document/document.h"
#include "core/document/names.h"

#include <algorithm>
#include <unordered_map>

namespace sightline {
namespace {

/// By id: Selected for each of the nodes, and HoldsSelected for the others above them and above the presets.
std::vector<OutlinerRows::Mark> marksWithAncestors(const Scene& scene, std::span<const NodeId> nodes,
                                                   const std::unordered_set<PresetId>& presets) {
    using Mark = OutlinerRows::Mark;
    std::vector<Mark> marks(scene.nodes.nextId());
    const auto markFrom = [&](NodeId above) {
        for (; above != 0 && marks[above] == Mark::None; above = scene.nodes[above].parent)
            marks[above] = Mark::HoldsSelected;
    };
    for (const NodeId id : nodes) {
        marks[id] = Mark::Selected;
        markFrom(scene.nodes[id].parent);
    }
    for (const Preset& preset : scene.cameras.presets())
        if (presets.contains(preset.id))
            markFrom(preset.mount.node);
    return marks;
}

} // namespace

void OutlinerRows::Item::addTo(Selection& selection) const {
    if (id != 0)
        selection.nodes.push_back(id);
    else
        selection.presets.push_back(preset);
}

int OutlinerRows::rowOf(const Item& item) const {
    const auto found = std::ranges::find_if(m_rows, [&](const Item& each) { return each == item; });
    return found == m_rows.end() ? -1 : static_cast<int>(found - m_rows.begin());
}

const Node* OutlinerRows::nodeAt(int row) const {
    return row >= 0 && row < std::ssize(m_rows) ? m_document.scene().nodes.find(m_rows[row].id) : nullptr;
}

const Preset* OutlinerRows::presetAt(int row) const {
    return row >= 0 && row < std::ssize(m_rows) ? m_document.scene().cameras.find(m_rows[row].preset) : nullptr;
}

NodeId OutlinerRows::parentOf(const Item& item) const {
    const Scene& scene = m_document.scene();
    return item.id != 0 ? scene.nodes[item.id].parent : scene.cameras.find(item.preset)->mount.node;
}

OutlinerRows::Mark OutlinerRows::markOf(const Item& item) const {
    if (m_selectedPresets.contains(item.preset))
        return Mark::Selected;
    return item.id < m_marks.size() ? m_marks[item.id] : Mark::None;
}

void OutlinerRows::search(const QString& text) {
    m_search = text.trimmed();
    readTree();
}

void OutlinerRows::setOpen(std::span<const NodeId> ids, bool open) {
    size_t changes = 0;
    for (const NodeId id : ids)
        changes += open ? m_open.insert(id).second : m_open.erase(id);
    if (changes > 0)
        readTree();
}

void OutlinerRows::reveal(const Item& item) {
    const NodeTable& nodes = m_document.scene().nodes;
    std::vector<NodeId> ancestors;
    for (NodeId above = parentOf(item); above != 0; above = nodes[above].parent)
        ancestors.push_back(above);
    setOpen(ancestors, true);
}

void OutlinerRows::startAfresh() {
    m_open.clear();
    for (const NodeId root : m_document.hierarchy().children(0)) {
        if (!m_document.scene().nodes[root].cameraColor)
            m_open.insert(root);
        if (m_open.size() > 1) {
            m_open.clear();
            return;
        }
    }
}

void OutlinerRows::readTree() {
    const Scene& scene = m_document.scene();
    const Hierarchy& hierarchy = m_document.hierarchy();
    std::vector<NodeId> matches;
    if (searching())
        scene.nodes.forEach([&](const Node& node) {
            if (shownName(node).contains(m_search, Qt::CaseInsensitive))
                matches.push_back(node.id);
        });
    std::unordered_map<NodeId, std::vector<PresetId>> cameras;
    std::unordered_set<PresetId> matchingCameras;
    for (const Preset& preset : scene.cameras.presets()) {
        if (searching() && QString::fromStdString(preset.name).contains(m_search, Qt::CaseInsensitive))
            matchingCameras.insert(preset.id);
        cameras[preset.mount.node].push_back(preset.id);
    }
    const std::vector<Mark> found = marksWithAncestors(scene, matches, matchingCameras);
    const auto camerasOn = [&](NodeId id) {
        const auto hung = cameras.find(id);
        return hung == cameras.end() ? std::span<const PresetId>() : hung->second;
    };

    beginResetModel();
    m_rows.clear();
    struct Level { // The siblings still to come at one depth.
        std::span<const NodeId> nodes;
        std::span<const PresetId> presets;
    };
    for (std::vector<Level> levels{{hierarchy.children(0), camerasOn(0)}}; !levels.empty();) {
        Level& level = levels.back();
        const int depth = static_cast<int>(levels.size()) - 1;
        if (level.nodes.empty()) {
            for (const PresetId preset : level.presets)
                if (!searching() || matchingCameras.contains(preset))
                    m_rows.push_back({{0, preset}, depth});
            levels.pop_back();
            continue;
        }
        const NodeId id = level.nodes.front();
        level.nodes = level.nodes.subspan(1);
        if (searching() && found[id] == Mark::None)
            continue;
        const Level below{hierarchy.children(id), camerasOn(id)};
        Row& row = m_rows.emplace_back(Row{{id}, depth});
        row.matches = !searching() || found[id] == Mark::Selected;
        row.cameras = below.presets.size();
        if (!below.nodes.empty() || !below.presets.empty()) {
            row.branch = searching() ? Branch::None : m_open.contains(id) ? Branch::Open : Branch::Closed;
            if (row.branch != Branch::Closed)
                levels.push_back(below);
        }
    }
    endResetModel();
}

void OutlinerRows::readSelection() {
    const Selection& selection = m_document.selection();
    m_selectedPresets = {selection.presets.begin(), selection.presets.end()};
    m_marks = marksWithAncestors(m_document.scene(), selection.nodes, m_selectedPresets);
}

int OutlinerRows::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

QVariant OutlinerRows::data(const QModelIndex& index, int role) const {
    if (role != Qt::DisplayRole && role != Qt::EditRole)
        return {};
    if (const Preset* preset = presetAt(index.row()))
        return QString::fromStdString(preset->name);
    const Node* node = nodeAt(index.row());
    return node ? shownName(*node) : QVariant();
}

Qt::ItemFlags OutlinerRows::flags(const QModelIndex& /*index*/) const {
    return Qt::ItemIsEnabled | Qt::ItemIsEditable;
}

bool OutlinerRows::setData(const QModelIndex& index, const QVariant& value, int /*role*/) {
    const Node* node = nodeAt(index.row());
    if (node && value.toString() != shownName(*node))
        renameNode(m_document, node->id, value.toString());
    const Preset* preset = presetAt(index.row());
    if (preset)
        renamePreset(m_document, preset->id, value.toString());
    return node || preset;
}

} // namespace sightline
