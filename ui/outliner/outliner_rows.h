#pragma once

#include "core/scene/preset.h"

#include <QAbstractListModel>

#include <span>
#include <unordered_set>

namespace sightline {

class Document;
struct Selection;

/// The unfolded part of the tree, with the presets after each node's children, as a flat list. Qt's tree view and
/// selection model take seconds over 100,000 nodes with a scattered selection; a list of ids and a flag for each take a
/// millisecond.
class OutlinerRows : public QAbstractListModel {
    Q_OBJECT
public:
    enum class Branch { None, Closed, Open };
    enum class Mark : uint8_t { None, HoldsSelected, Selected };

    /// A node, or else a preset.
    struct Item {
        NodeId id = 0;
        PresetId preset = 0;

        void addTo(Selection& selection) const;
        bool operator==(const Item&) const = default;
    };

    struct Row : Item {
        int depth = 0;
        Branch branch = Branch::None;
        bool matches = true; ///< False for a row that is only there because a match lies below it.
        size_t cameras = 0;  ///< How many hang on it.
    };

    OutlinerRows(Document& document, QObject* parent) : QAbstractListModel(parent), m_document(document) {}

    const std::vector<Row>& rows() const { return m_rows; }
    /// -1 if the item is not listed.
    int rowOf(const Item& item) const;
    /// Null if the row is out of date, or is of the other kind.
    const Node* nodeAt(int row) const;
    const Preset* presetAt(int row) const;
    /// Of a node, or of what a preset hangs on.
    NodeId parentOf(const Item& item) const;
    Mark markOf(const Item& item) const;

    /// Lists only the items whose names hold the text, in any case, and those above them.
    void search(const QString& text);
    bool searching() const { return !m_search.isEmpty(); }
    void setOpen(std::span<const NodeId> ids, bool open);
    /// Unfolds all above the item.
    void reveal(const Item& item);
    /// Folds everything, but for a root that is alone, or has only camera groups beside it.
    void startAfresh();

    /// Each is for the owner to call when the document has changed.
    void readTree();
    void readSelection();

    int rowCount(const QModelIndex& parent) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    Document& m_document;
    std::vector<Row> m_rows;
    std::vector<Mark> m_marks; ///< By id.
    std::unordered_set<PresetId> m_selectedPresets;
    std::unordered_set<NodeId> m_open;
    QString m_search;
};

} // namespace sightline
