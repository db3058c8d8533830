#include "ui/outliner/outliner_delegate.h"

#include "core/document/document.h"
#include "core/scene/edits.h"
#include "core/scene/origin.h"
#include "core/scene/shapes.h"
#include "ui/widgets/theme.h"

#include <QAbstractItemView>
#include <QGuiApplication>
#include <QHelpEvent>
#include <QLocale>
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

/// A film camera, filled with the group's colour.
void paintCameraGroupIcon(QPainter& painter, const glm::vec3& color, const QRect& cell, double opacity) {
    const QPointF corner = QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter, {16, 16}, cell).topLeft();
    painter.setOpacity(opacity);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colorOfLinear(color));
    painter.drawRoundedRect(QRectF(corner + QPointF(1, 4), QSizeF(9, 8)), 1.5, 1.5);
    painter.drawPolygon(QPolygonF({{9, 8}, {15, 4}, {15, 12}}).translated(corner));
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
    const Preset* preset = m_rows.presetAt(index.row());
    if (!node && !preset)
        return;
    const OutlinerRows::Row& row = m_rows.rows()[index.row()];
    const OutlinerRowLayout layout(option.rect, row.depth);
    const OutlinerRows::Mark mark = m_rows.markOf(row);
    const bool hovered = option.state.testFlag(QStyle::State_MouseOver);
    const bool faded = !row.matches || m_document.isOrInheritsHidden(node ? node->id : preset->mount.node);
    const double opacity = faded ? 0.45 : 1;

    painter->save();
    if (mark == OutlinerRows::Mark::Selected)
        painter->fillRect(option.rect, QGuiApplication::palette().highlight());
    else if (hovered)
        painter->fillRect(option.rect, theme().field);
    if (row.branch != OutlinerRows::Branch::None)
        paintRowIcon(*painter, row.branch == OutlinerRows::Branch::Open ? "branch-open" : "branch-closed",
                     layout.branch, 0.7);
    if (node && node->cameraColor)
        paintCameraGroupIcon(*painter, *node->cameraColor, layout.icon, opacity);
    else
        paintRowIcon(*painter, node ? iconNameOf(*node) : "frustum", layout.icon, 0.8 * opacity);
    QRect name = layout.name | layout.eye;
    if (node)
        name.setRight(paintButtons(*painter, *node, layout, hovered));

    painter->setOpacity(opacity);
    if (row.cameras > 0 && node->cameraColor && !hovered) {
        const QString count = QLocale().toString(static_cast<qulonglong>(row.cameras));
        painter->setPen(theme().dimText);
        painter->drawText(name.adjusted(0, 0, -2, 0), Qt::AlignVCenter | Qt::AlignRight, count);
        name.setRight(name.right() - option.fontMetrics.horizontalAdvance(count) - 8);
    }
    painter->setPen(node && isPlaceholder(*node)                ? theme().warning
                    : mark == OutlinerRows::Mark::HoldsSelected ? theme().accent
                                                                : theme().text);
    painter->drawText(name, Qt::AlignVCenter | Qt::TextSingleLine,
                      option.fontMetrics.elidedText(index.data().toString().left(200), Qt::ElideMiddle, name.width()));
    painter->restore();
}

int OutlinerDelegate::paintButtons(QPainter& painter, const Node& node, const OutlinerRowLayout& layout,
                                   bool hovered) const {
    const bool hidden = m_document.isHidden(node.id);
    const bool withLock = node.locked || hovered;
    const bool withEye = hidden || hovered || node.cameraColor;
    if (withLock)
        paintRowIcon(painter, node.locked ? "node-locked" : "node-unlocked", layout.lock, node.locked ? 0.9 : 0.5);
    if (withEye)
        paintRowIcon(painter, hidden ? "node-hidden" : "node-shown", layout.eye, hidden ? 0.9 : 0.5);
    return withLock ? layout.name.right() : withEye ? layout.lock.right() : layout.eye.right();
}

void OutlinerDelegate::updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                                            const QModelIndex& index) const {
    const OutlinerRowLayout layout(option.rect, m_rows.rows()[index.row()].depth);
    editor->setGeometry((layout.name | layout.eye).adjusted(-3, 0, 0, 0));
}

bool OutlinerDelegate::helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& option,
                                 const QModelIndex& index) {
    if (!index.data().isValid())
        return false;
    const Node* node = m_rows.nodeAt(index.row());
    const OutlinerRowLayout layout(option.rect, 0);
    QString tip = index.data().toString().left(500);
    if (!node)
        tip = tr("%1: double-click its icon to look through it, or drag it onto an object.").arg(tip);
    else if (layout.eye.contains(event->pos()))
        tip = m_document.isHidden(node->id) ? tr("Show") : tr("Hide");
    else if (layout.lock.contains(event->pos()))
        tip = node->locked ? tr("Unlock") : tr("Lock");
    else if (isPlaceholder(*node))
        tip = tr("%1: its model is missing. Use Locate in the Object panel.").arg(tip);
    QToolTip::showText(event->globalPos(), "<p>" + tip.toHtmlEscaped() + "</p>", view);
    return true;
}

} // namespace sightline
