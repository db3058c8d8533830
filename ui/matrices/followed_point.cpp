#include "ui/matrices/followed_point.h"

#include "core/document/document.h"
#include "core/geometry/picker.h"
#include "ui/viewport/viewpoint.h"
#include "ui/viewport/viewport.h"
#include "ui/widgets/theme.h"

#include <QPainter>

namespace sightline {

FollowedPoint::FollowedPoint(const Editor& editor) : m_editor(editor) {
    connect(&editor.document, &Document::changed, this, [this](const Change& change) {
        if (change.reset)
            m_node = 0;
        emit changed();
    });
}

void FollowedPoint::setPicking(bool picking) {
    m_picking = picking;
    m_editor.viewport.redraw();
    emit changed();
}

void FollowedPoint::setMarked(bool marked) {
    m_marked = marked;
    if (node() || m_picking)
        setPicking(m_picking && marked);
}

const Node* FollowedPoint::node() const {
    return m_editor.document.scene().nodes.find(m_node);
}

PointStages FollowedPoint::stagesIn(const View& view) const {
    return stagesOf(m_local, worldTransform(m_editor.document.scene().nodes, m_node), view);
}

void FollowedPoint::paint(QPainter& painter, const PaneView& pane) {
    const auto pixel = m_marked && node() ? pane.view.pixelOf(stagesIn(pane.view.pinhole()).world) : std::nullopt;
    if (!pixel)
        return;
    const QPointF center(pixel->x, pixel->y);
    painter.setBrush(Qt::NoBrush);
    for (const QPen& pen : {QPen(theme().window, 3.5), QPen(theme().warning, 1.5)}) {
        painter.setPen(pen);
        painter.drawEllipse(center, 7, 7);
        for (const QPointF& way : {QPointF(1, 0), QPointF(-1, 0), QPointF(0, 1), QPointF(0, -1)})
            painter.drawLine(center + 4 * way, center + 11 * way);
    }
}

bool FollowedPoint::press(const PaneView& pane, const Pointer& pointer) {
    if (!m_picking)
        return false;
    const auto hit = m_editor.viewpoint.picker().pick(pane.view, pointer.pixel, pane.section);
    if (!hit)
        return false;
    const glm::dmat4 model = worldTransform(m_editor.document.scene().nodes, hit->node);
    if (!std::isnormal(glm::determinant(model))) // A flattened object has no way back to its own space.
        return false;
    m_node = hit->node;
    m_local = glm::inverse(model) * glm::dvec4(hit->point, 1);
    setPicking(false);
    return true;
}

bool FollowedPoint::escape() {
    if (!m_picking)
        return false;
    setPicking(false);
    return true;
}

QString FollowedPoint::hint() const {
    return m_picking ? tr("Click a surface to follow that point · Esc cancels") : QString();
}

} // namespace sightline
