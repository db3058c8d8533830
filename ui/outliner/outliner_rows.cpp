#include "ui/outliner/outliner_rows.h"

#include "core/document/document.h"
#include "core/document/names.h"

#include <algorithm>

namespace sightline {
namespace {

/// By id: Selected for each of `ids`, and HoldsSelected for the others above them.
std::vector<OutlinerRows::Mark> marksWithAncestors(const NodeTable& nodes, std::span<const NodeId> ids) {
    using Mark = OutlinerRows::Mark;
    std::vector<Mark> marks(nodes.nextId());
    for (const NodeId id : ids) {
        marks[id] = Mark::Selected;
        for (NodeId above = nodes[id].parent; above != 0 && marks[above] == Mark::None; above = nodes[above].parent)
            marks[above] = Mark::HoldsSelected;
    }
    return marks;
}

} // namespace

int OutlinerRows::rowOf(NodeId id) const {
    const auto found = std::ranges::find(m_rows, id, &Row::id);
    return found == m_rows.end() ? -1 : static_cast<int>(found - m_rows.begin());
}

const Node* OutlinerRows::nodeAt(int row) const {
    return row >= 0 && row < std::ssize(m_rows) ? m_document.scene().nodes.find(m_rows[row].id) : nullptr;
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

void OutlinerRows::reveal(NodeId id) {
    const NodeTable& nodes = m_document.scene().nodes;
    std::vector<NodeId> ancestors;
    for (NodeId above = nodes[id].parent; above != 0; above = nodes[above].parent)
        ancestors.push_back(above);
    setOpen(ancestors, true);
}

void OutlinerRows::startAfresh() {
    m_open.clear();
    const Hierarchy& hierarchy = m_document.hierarchy();
    if (hierarchy.children(0).size() == 1)
        m_open.insert(hierarchy.children(0).front());
}

void OutlinerRows::readTree() {
    const NodeTable& nodes = m_document.scene().nodes;
    const Hierarchy& hierarchy = m_document.hierarchy();
    std::vector<NodeId> matches;
    if (searching())
        nodes.forEach([&](const Node& node) {
            if (shownName(node).contains(m_search, Qt::CaseInsensitive))
                matches.push_back(node.id);
        });
    const std::vector<Mark> found = marksWithAncestors(nodes, matches);

    beginResetModel();
    m_rows.clear();
    std::vector<std::span<const NodeId>> levels{hierarchy.children(0)}; // The siblings still to come at each depth.
    while (!levels.empty()) {
        if (levels.back().empty()) {
            levels.pop_back();
            continue;
        }
        const NodeId id = levels.back().front();
        levels.back() = levels.back().subspan(1);
        if (searching() && found[id] == Mark::None)
            continue;
        Row& row = m_rows.emplace_back(Row{id, static_cast<int>(levels.size()) - 1});
        row.matches = !searching() || found[id] == Mark::Selected;
        if (const auto children = hierarchy.children(id); !children.empty()) {
            row.branch = searching() ? Branch::None : m_open.contains(id) ? Branch::Open : Branch::Closed;
            if (row.branch != Branch::Closed)
                levels.push_back(children);
        }
    }
    endResetModel();
}

void OutlinerRows::readSelection() {
    m_marks = marksWithAncestors(m_document.scene().nodes, m_document.selection().nodes);
}

int OutlinerRows::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

QVariant OutlinerRows::data(const QModelIndex& index, int role) const {
    const Node* node = nodeAt(index.row());
    return node && (role == Qt::DisplayRole || role == Qt::EditRole) ? shownName(*node) : QVariant();
}

Qt::ItemFlags OutlinerRows::flags(const QModelIndex& /*index*/) const {
    return Qt::ItemIsEnabled | Qt::ItemIsEditable;
}

bool OutlinerRows::setData(const QModelIndex& index, const QVariant& value, int /*role*/) {
    const Node* node = nodeAt(index.row());
    if (node && value.toString() != shownName(*node))
        renameNode(m_document, node->id, value.toString());
    return node;
}

} // namespace sightline
