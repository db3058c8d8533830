#include "ui/tools/gizmo_painting.h"

#include "ui/tools/tool_painting.h"
#include "ui/widgets/number_text.h"
#include "ui/widgets/theme.h"

#include <QPainter>

#include <cmath>

namespace sightline {
namespace {

QColor handleColor(const Handle& handle, double opacity, bool lit = false) {
    QColor color =
        handle.kind == Handle::Kind::Free ? QColor(lit ? Qt::white : theme().text) : theme().axes[handle.axis];
    color = lit ? color.lighter(135) : color;
    color.setAlphaF(static_cast<float>(opacity));
    return color;
}

void paintHandle(QPainter& painter, const HandleShape& shape, bool lit) {
    const bool onAxis = shape.handle.kind == Handle::Kind::Axis;
    const double opacity = lit ? 1 : shape.opacity;
    const QColor color = handleColor(shape.handle, opacity, lit);
    paintStroke(painter, toPolygonF(shape.line), color, (onAxis ? 2.4 : 1.4) + (lit ? 1.2 : 0));
    if (shape.solid.empty())
        return;
    QPolygonF outline = toPolygonF(shape.solid);
    outline << outline.front();
    const bool flat = shape.handle.kind == Handle::Kind::Plane;
    if (!flat)
        paintStroke(painter, outline, color, lit ? 2.2 : 1.4);
    const double filling = onAxis ? 1 : (flat ? 0.6 : 0.12) + (lit ? 0.35 : 0);
    painter.setPen(flat ? QPen(color, 1.4, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin) : QPen(Qt::NoPen));
    painter.setBrush(handleColor(shape.handle, opacity * filling, lit));
    painter.drawPolygon(outline);
}

void paintSweep(QPainter& painter, const PaneView& pane, const GizmoDrag& drag) {
    const Gizmo& gizmo = drag.gizmo();
    const double radius = drag.handle().kind == Handle::Kind::Free ? Gizmo::outerRing : Gizmo::ring;
    const glm::dvec3 arm = glm::normalize(drag.arm()) * gizmo.sizeIn(pane.view) * radius;
    std::vector<glm::dvec3> sweep = arcOf(gizmo.pivot, arm, drag.axis(), std::fmod(drag.degrees(), 360));
    sweep.insert(sweep.begin(), gizmo.pivot);
    sweep.push_back(gizmo.pivot);
    QPolygonF sector;
    for (const glm::dvec3& point : sweep)
        if (const auto pixel = pane.view.pixelOf(point))
            sector << toPointF(*pixel);
    painter.setPen(Qt::NoPen);
    painter.setBrush(handleColor(drag.handle(), 0.3));
    painter.drawPolygon(sector);
    paintStroke(painter, sector, handleColor(drag.handle(), 1, true), 1.4);
    paintSceneLine(painter, pane, arcOf(gizmo.pivot, arm, drag.axis(), 360), handleColor(drag.handle(), 1, true), 2.4);
}

} // namespace

void paintGizmo(QPainter& painter, const PaneView& pane, const Gizmo& gizmo, const std::optional<Handle>& hovered) {
    const std::vector<HandleShape> shapes = shapesOf(gizmo, pane.view);
    for (const HandleShape& shape : shapes)
        paintHandle(painter, shape, shape.handle == hovered);
    if (const auto pixel = pane.view.pixelOf(gizmo.pivot); pixel && !shapes.empty())
        paintDot(painter, *pixel, 2.5, selectionColor());
}

void paintGizmoDrag(QPainter& painter, const PaneView& pane, const GizmoDrag& drag) {
    Gizmo gizmo = drag.gizmo();
    const auto start = pane.view.pixelOf(gizmo.pivot);
    for (int axis = 0; axis < 3 && drag.handle().kind != Handle::Kind::Free; ++axis) {
        const glm::dvec3 reach = gizmo.axes[axis] * gizmo.sizeIn(pane.view) * 1e4;
        if (drag.actsAlong(axis))
            paintSceneLine(painter, pane, std::array{gizmo.pivot - reach, gizmo.pivot + reach},
                           handleColor({Handle::Kind::Axis, axis}, 0.8), 1.2);
    }
    gizmo.pivot += drag.motion().shift;
    if (gizmo.kind == GizmoKind::Scale)
        gizmo.stretch = drag.amounts();
    if (gizmo.kind == GizmoKind::Rotate)
        paintSweep(painter, pane, drag);
    else
        for (const HandleShape& shape : shapesOf(gizmo, pane.view))
            if (shape.handle == drag.handle())
                paintHandle(painter, shape, true);
    if (start)
        paintDot(painter, *start, 3, theme().text);
}

QString readoutOf(const GizmoDrag& drag) {
    const auto nameOf = [](int axis) { return QString("XYZ"[axis]) + ' '; };
    const bool free = drag.handle().kind == Handle::Kind::Free;
    if (drag.gizmo().kind == GizmoKind::Rotate)
        return (free ? "" : nameOf(drag.handle().axis)) + roundedText(drag.degrees(), 1) + "°";
    if (drag.gizmo().kind == GizmoKind::Scale && free)
        return "× " + roundedText(drag.amounts().x, 3);
    QStringList parts;
    for (int axis = 0; axis < 3; ++axis)
        if (drag.actsAlong(axis))
            parts << nameOf(axis) + (drag.gizmo().kind == GizmoKind::Move
                                         ? metresText(drag.amounts()[axis])
                                         : "× " + roundedText(drag.amounts()[axis], 3));
    return parts.join("    ");
}

} // namespace sightline
