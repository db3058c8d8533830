#pragma once

#include "core/scene/node.h"

#include <QAbstractListModel>

#include <span>
#include <unordered_set>

namespace sightline {

class Document;

/// The unfolded part of the tree as a flat list. Qt's tree view and selection model take seconds over 100,000 nodes
/// with a scattered selection; a list of ids and a flag for each take a millisecond.
class OutlinerRows : public QAbstractListModel {
    Q_OBJECT
public:
    enum class Branch { None, Closed, Open };
    enum class Mark : uint8_t { None, HoldsSelected, Selected };

    struct Row {
        NodeId id = 0;
        int depth = 0;
        Branch branch = Branch::None;
        bool matches = true; ///< False for a row that is only there because a match lies below it.
    };

    OutlinerRows(Document& document, QObject* parent) : QAbstractListModel(parent), m_document(document) {}

    const std::vector<Row>& rows() const { return m_rows; }
    /// -1 if the node is not listed.
    int rowOf(NodeId id) const;
    /// Null if the row is out of date.
    const Node* nodeAt(int row) const;
    Mark markOf(NodeId id) const { return id < m_marks.size() ? m_marks[id] : Mark::None; }

    /// Lists only the nodes whose names hold the text, in any case, and those above them.
    void search(const QString& text);
    bool searching() const { return !m_search.isEmpty(); }
    void setOpen(std::span<const NodeId> ids, bool open);
    /// Unfolds all above the node.
    void reveal(NodeId id);
    /// Folds everything, but for a root that is alone.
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
    std::unordered_set<NodeId> m_open;
    QString m_search;
};

} // namespace sightline
