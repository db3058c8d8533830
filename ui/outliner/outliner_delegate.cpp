#include "ui/outliner/outliner_delegate.h"

#include "core/document/document.h"
#include "core/document/names.h"
#include "core/scene/edits.h"
#include "core/scene/origin.h"
#include "core/scene/shapes.h"
#include "ui/widgets/theme.h"

#include <QAbstractItemView>
#include <QGuiApplication>
#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace sightline {
namespace {

QString iconNameOf(const Node& node) {
    if (isPlaceholder(node))
        return "node-missing";
    if (node.light)
        return std::array{"light-sun", "light-point", "light-spot"}[static_cast<size_t>(node.light->kind)];
    if (node.shape && node.shape->kind == Shape::Kind::Plane && node.parts[0].material->colorMap.image)
        return "node-image";
    if (node.shape)
        return QString::fromStdString("shape-" + std::string(shapeNames[static_cast<size_t>(node.shape->kind)]));
    return isModelRoot(node) ? "node-model" : node.parts.empty() ? "node-group" : "node-mesh";
}

void paintRowIcon(QPainter& painter, const QString& name, const QRect& cell, double opacity) {
    painter.setOpacity(opacity);
    themedIcon(name).paint(&painter, QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter, {16, 16}, cell));
}

} // namespace

OutlinerRowLayout::OutlinerRowLayout(const QRect& row, int depth) {
    const int indent = std::min(2 + 12 * depth, row.width() / 2); // Deep names keep some room.
    branch = {row.left() + indent, row.top(), 16, row.height()};
    icon = branch.translated(16, 0);
    eye = {row.right() - 22, row.top(), 20, row.height()};
    lock = eye.translated(-20, 0);
    name = {icon.topRight() + QPoint(5, 0), lock.bottomLeft() - QPoint(1, 0)};
}

void OutlinerDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const Node* node = m_rows.nodeAt(index.row());
    if (!node)
        return;
    const OutlinerRows::Row& row = m_rows.rows()[index.row()];
    const OutlinerRowLayout layout(option.rect, row.depth);
    const OutlinerRows::Mark mark = m_rows.markOf(row.id);
    const bool hovered = option.state.testFlag(QStyle::State_MouseOver);
    const bool hidden = m_document.isHidden(row.id);
    const bool faded = !row.matches || m_document.isOrInheritsHidden(row.id);
    const double opacity = faded ? 0.45 : 1;

    painter->save();
    if (mark == OutlinerRows::Mark::Selected)
        painter->fillRect(option.rect, QGuiApplication::palette().highlight());
    else if (hovered)
        painter->fillRect(option.rect, theme().field);
    if (row.branch != OutlinerRows::Branch::None)
        paintRowIcon(*painter, row.branch == OutlinerRows::Branch::Open ? "branch-open" : "branch-closed",
                     layout.branch, 0.7);
    paintRowIcon(*painter, iconNameOf(*node), layout.icon, 0.8 * opacity);
    if (node->locked || hovered)
        paintRowIcon(*painter, node->locked ? "node-locked" : "node-unlocked", layout.lock, node->locked ? 0.9 : 0.5);
    if (hidden || hovered)
        paintRowIcon(*painter, hidden ? "node-hidden" : "node-shown", layout.eye, hidden ? 0.9 : 0.5);

    const QRect name = node->locked || hidden || hovered ? layout.name : layout.name | layout.eye;
    painter->setOpacity(opacity);
    painter->setPen(isPlaceholder(*node)                        ? theme().warning
                    : mark == OutlinerRows::Mark::HoldsSelected ? theme().accent
                                                                : theme().text);
    painter->drawText(name, Qt::AlignVCenter | Qt::TextSingleLine,
                      option.fontMetrics.elidedText(shownName(*node).left(200), Qt::ElideMiddle, name.width()));
    painter->restore();
}

void OutlinerDelegate::updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                                            const QModelIndex& index) const {
    const OutlinerRowLayout layout(option.rect, m_rows.rows()[index.row()].depth);
    editor->setGeometry((layout.name | layout.eye).adjusted(-3, 0, 0, 0));
}

bool OutlinerDelegate::helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& option,
                                 const QModelIndex& index) {
    const Node* node = m_rows.nodeAt(index.row());
    if (!node)
        return false;
    const OutlinerRowLayout layout(option.rect, 0);
    QString tip = shownName(*node).left(500);
    if (layout.eye.contains(event->pos()))
        tip = m_document.isHidden(node->id) ? tr("Show") : tr("Hide");
    else if (layout.lock.contains(event->pos()))
        tip = node->locked ? tr("Unlock") : tr("Lock");
    else if (isPlaceholder(*node))
        tip = tr("%1: its model is missing. Use Locate in the Object panel.").arg(tip);
    QToolTip::showText(event->globalPos(), "<p>" + tip.toHtmlEscaped() + "</p>", view);
    return true;
}

} // namespace sightline
