#include "ui/tools/gizmo_layer.h"

#include "ui/tools/gizmo_painting.h"
#include "ui/tools/selection_layer.h"
#include "ui/tools/tool_painting.h"
#include "ui/viewport/viewpoint.h"
#include "ui/viewport/viewport.h"
#include "ui/widgets/messages.h"

#include <algorithm>
#include <utility>

namespace sightline {

GizmoLayer::GizmoLayer(const Editor& editor, SelectionLayer& selection) : m_editor(editor), m_selection(selection) {
    const auto outdate = [this] { m_movables.reset(); };
    connect(&editor.document, &Document::selectionChanged, this, outdate);
    connect(&editor.document, &Document::renderSceneChanged, this, outdate);
    connect(&editor.document, &Document::changed, this, [this] {
        m_movables.reset();
        if (!m_move.isOpen()) // An undo has rolled it back.
            m_grab.reset();
    });
}

const Movables& GizmoLayer::movables() const {
    const std::pair shown(m_editor.viewOptions.cameras, m_editor.viewpoint.lookingThrough());
    if (std::exchange(m_presetsShown, shown) != shown || !m_movables) {
        const Document& document = m_editor.document;
        std::vector<PresetId> presets;
        std::ranges::copy_if(document.selection().presets, std::back_inserter(presets), m_selection.presetIsShown());
        m_movables = Movables::of(document.scene(), *document.renderScene(), document.selection().nodes, presets);
    }
    return *m_movables;
}

std::optional<Gizmo> GizmoLayer::gizmo() const {
    if (!m_settings.kind || m_editor.document.selection().empty() || movables().items.empty())
        return std::nullopt;
    // One object is always scaled along its own axes: no others leave it the shape that was dragged.
    const bool scalingOne = m_settings.kind == GizmoKind::Scale && movables().items.size() == 1;
    if (scalingOne && movables().items.front().preset != 0)
        return std::nullopt;
    return Gizmo{*m_settings.kind, movables().pivot,
                 m_settings.localAxes || scalingOne ? movables().localAxes : glm::dmat3(1)};
}

QString GizmoLayer::readout() const {
    return m_grab && m_grab->moved ? readoutOf(m_grab->drag) : QString();
}

void GizmoLayer::dropToFloor() {
    const Movables dropped = movables();
    if (dropped.items.empty()) {
        m_editor.messages.note(tr("Select something that is not locked to drop it to the floor."));
        return;
    }
    const Bodies bodies(m_editor.document.scene(), m_editor.document.renderScene(), dropped);
    const std::vector<glm::dvec3> shifts = bodies.drops(m_editor.viewpoint.picker());
    m_editor.document.edit(tr("Drop to Floor"), [&](Scene& scene) {
        dropped.apply(scene, [&](size_t item) { return Motion{.shift = shifts[item]}; });
    });
}

std::optional<Handle> GizmoLayer::handleUnder(const PaneView& pane, const Pointer& pointer) const {
    const auto shown = gizmo();
    return shown ? handleAt(shapesOf(*shown, pane.view), pointer.pixel) : std::nullopt;
}

bool GizmoLayer::hover(const PaneView& pane, const Pointer& pointer) {
    const auto handle = handleUnder(pane, pointer);
    if (handle != m_hovered || (handle && pane.view.pose != m_hoveredFrom))
        redraw();
    m_hovered = handle;
    m_hoveredFrom = pane.view.pose;
    return handle.has_value();
}

void GizmoLayer::leave() {
    if (std::exchange(m_hovered, std::nullopt))
        redraw();
}

bool GizmoLayer::press(const PaneView& pane, const Pointer& pointer) {
    const auto handle = handleUnder(pane, pointer);
    if (!handle)
        return false;
    m_grab = Grab{{*gizmo(), *handle, pane.view, pointer.pixel}, movables(), pointer, pointer.pixel};
    if (m_settings.snapToSurfaces && m_settings.kind == GizmoKind::Move && handle->kind == Handle::Kind::Free)
        m_grab->bodies.emplace(m_editor.document.scene(), m_editor.document.renderScene(), movables());
    m_move.preview([](Scene&) {});
    return true;
}

void GizmoLayer::drag(const PaneView& pane, const Pointer& pointer) {
    if (!m_grab || (!m_grab->moved && glm::distance(pointer.pixel, m_grab->start.pixel) < 2))
        return;
    m_grab->moved = true;
    m_grab->pixel = pointer.pixel;
    const bool snap = m_settings.snap != pointer.modifiers.testFlag(Qt::ControlModifier);
    m_grab->drag.moveTo(pane.view, pointer.pixel, snap ? m_settings.steps : SnapSteps{});
    if (m_grab->bodies)
        landOnSurface(pane);
    m_move.preview([this](Scene& scene) { m_grab->movables.apply(scene, m_grab->drag.motion()); });
    redraw();
}

void GizmoLayer::landOnSurface(const PaneView& pane) {
    const Bodies& bodies = *m_grab->bodies;
    if (const auto hit = m_editor.viewpoint.picker().pick(pane.view, m_grab->pixel, pane.section, bodies.others()))
        m_grab->drag.shiftBy(bodies.shiftOnto(*hit));
}

void GizmoLayer::release(const PaneView& pane, const Pointer& pointer) {
    if (m_grab && pointer.pixel != m_grab->pixel)
        drag(pane, pointer);
    if (!m_grab)
        return;
    const std::array names{tr("Move"), tr("Rotate"), tr("Scale")};
    m_move.commit(names[static_cast<size_t>(m_grab->drag.gizmo().kind)]);
    const auto grab = std::exchange(m_grab, std::nullopt);
    if (grab && !grab->moved &&
        grab->start.modifiers) // So that a light can be taken out of the selection through its own gizmo.
        m_selection.click(pane, grab->start);
    hover(pane, pointer);
    redraw();
}

void GizmoLayer::cancel() {
    m_move.rollBack();
    m_grab.reset();
    m_hovered.reset();
    redraw();
}

QString GizmoLayer::hint() const {
    if (readout().isEmpty())
        return {};
    return m_settings.snap ? tr("Ctrl: do not snap   ·   Esc: cancel") : tr("Ctrl: snap to steps   ·   Esc: cancel");
}

void GizmoLayer::paint(QPainter& painter, const PaneView& pane) {
    if (m_grab && m_grab->moved) {
        paintGizmoDrag(painter, pane, m_grab->drag);
        if (pane.active)
            paintLabel(painter, pane, readout(), m_grab->pixel + 18.0, {0, 0});
    } else if (const auto shown = gizmo()) {
        paintGizmo(painter, pane, *shown, pane.view.pose == m_hoveredFrom ? m_hovered : std::nullopt);
    }
}

void GizmoLayer::redraw() const {
    m_editor.viewport.redraw();
}

} // namespace sightline
