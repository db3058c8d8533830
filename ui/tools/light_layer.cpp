#include "ui/tools/light_layer.h"

#include "core/document/document.h"
#include "core/geometry/gizmo.h"
#include "core/geometry/objects.h"
#include "ui/tools/tool_painting.h"
#include "ui/widgets/theme.h"

#include <QPainter>
#include <QPainterPath>

#include <algorithm>
#include <cmath>

namespace sightline {
namespace {

/// More lights than this are drawn as dots, unless they are selected.
constexpr size_t mostLightMarkers = 100;

void paintBulb(QPainter& painter, const glm::dvec2& pixel, Light::Kind kind, const QColor& ink) {
    if (kind != Light::Kind::Sun) {
        QPainterPath ring;
        ring.addEllipse(toPointF(pixel), 8.5, 8.5);
        paintStroke(painter, ring.toFillPolygon(), ink, 1.2);
        return;
    }
    for (int ray = 0; ray < 8; ++ray) {
        const glm::dvec2 way(rotationAbout(zUp, 45.0 * ray)[0]);
        paintStroke(painter, {toPointF(pixel + way * 7.5), toPointF(pixel + way * 11.0)}, ink, 1.3);
    }
}

/// A selected light shows how far it reaches; others are of one size on the screen.
void paintReach(QPainter& painter, const PaneView& pane, const PlacedLight& light, bool selected, const QColor& ink) {
    const double pixel = pane.view.metresPerPixelAt(light.position);
    const bool ranged = selected && light.range > 0 && light.kind != Light::Kind::Sun;
    const double length = ranged ? light.range : pixel * (selected ? 170 : 46);
    const auto line = [&](const std::vector<glm::dvec3>& points, Qt::PenStyle style = Qt::SolidLine) {
        paintSceneLine(painter, pane, points, ink, 1.2, style);
    };
    if (light.kind == Light::Kind::Point) {
        if (ranged)
            line(arcOf(light.position, pane.view.pose.right() * length, pane.view.pose.front(), 360), Qt::DashLine);
        return;
    }
    line({light.position + light.direction * 13.0 * pixel, light.position + light.direction * length}, Qt::DashLine);
    if (light.kind != Light::Kind::Spot)
        return;
    const auto rim = [&](double degrees) {
        const glm::dvec3 aside = upRotation(light.direction)[0] * std::sin(glm::radians(degrees)) * length;
        return arcOf(light.position + light.direction * std::cos(glm::radians(degrees)) * length, aside,
                     light.direction, 360);
    };
    const std::vector<glm::dvec3> outer = rim(light.outerAngle);
    line(outer);
    for (size_t quarter = 0; quarter < 4; ++quarter)
        line({light.position, outer[quarter * outer.size() / 4]});
    if (selected && light.innerAngle > 0)
        line(rim(light.innerAngle), Qt::DashLine);
}

} // namespace

void LightLayer::paint(QPainter& painter, const PaneView& pane) {
    const Document& document = m_editor.document;
    const std::vector<PlacedLight>& lights = document.renderScene()->lights;
    if (!m_editor.viewOptions.lights || lights.empty())
        return;
    const NodeTable& nodes = document.scene().nodes;
    const std::vector<bool> chosen = flagsOf(nodes, document.selection().nodes);
    size_t drawnInFull = 0;
    for (const PlacedLight& light : lights) {
        const auto pixel = pane.view.pixelOf(light.position);
        if (!pixel)
            continue;
        const bool selected = std::ranges::any_of(lineageOf(nodes, light.node), [&](NodeId id) { return chosen[id]; });
        if ((selected || lights.size() <= mostLightMarkers) && ++drawnInFull <= mostLightMarkers) {
            const QColor ink = selected ? selectionColor() : theme().text;
            paintReach(painter, pane, light, selected, ink);
            paintBulb(painter, *pixel, light.kind, ink);
        }
        paintDot(painter, *pixel, 4, colorOfLinear(light.color));
    }
}

} // namespace sightline
