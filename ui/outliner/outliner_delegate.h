#pragma once

#include "ui/outliner/outliner_rows.h"

#include <QStyledItemDelegate>

namespace sightline {

/// Where the pieces of one row lie.
struct OutlinerRowLayout {
    static constexpr int height = 22;

    OutlinerRowLayout(const QRect& row, int depth);

    QRect branch;
    QRect icon;
    QRect name;
    QRect lock;
    QRect eye;
};

class OutlinerDelegate : public QStyledItemDelegate {
public:
    OutlinerDelegate(const Document& document, const OutlinerRows& rows, QObject* parent)
        : QStyledItemDelegate(parent), m_document(document), m_rows(rows) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                              const QModelIndex& index) const override;
    bool helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& option,
                   const QModelIndex& index) override;

private:
    /// The lock and the eye, where they show. Returns the last X that they leave free.
    int paintButtons(QPainter& painter, const Node& node, const OutlinerRowLayout& layout, bool hovered) const;

    const Document& m_document;
    const OutlinerRows& m_rows;
};

} // namespace sightline
