#pragma once

#include "core/geometry/gizmo_drag.h"
#include "ui/viewport/viewport_layer.h"

namespace sightline {

/// Every handle, with one of them lit.
void paintGizmo(QPainter& painter, const PaneView& pane, const Gizmo& gizmo, const std::optional<Handle>& hovered);

/// The handle in the hand, with the lines that it runs along or the angle that it has swept.
void paintGizmoDrag(QPainter& painter, const PaneView& pane, const GizmoDrag& drag);

/// How far the drag has come: "X 1.250 m", "Y 45°", "× 1.5".
QString readoutOf(const GizmoDrag& drag);

} // namespace sightline
