#include "ui/navigation/view_cube.h"

#include "core/navigation/moves.h"
#include "ui/viewport/viewpoint.h"
#include "ui/viewport/viewport.h"
#include "ui/widgets/theme.h"

#include <QPainter>

#include <algorithm>

namespace sightline {
namespace {

/// A face runs from -1 to 1. Beyond this lie its edges and corners.
constexpr double cubeFaceMiddle = 0.58;

int cubeCellOf(double coordinate) {
    return std::abs(coordinate) < cubeFaceMiddle ? 0 : coordinate < 0 ? -1 : 1;
}

QRectF cubeCellRect(const glm::ivec2& cell) {
    const std::array bounds{-1.0, -cubeFaceMiddle, cubeFaceMiddle, 1.0};
    return {QPointF(bounds[cell.x + 1], bounds[cell.y + 1]), QPointF(bounds[cell.x + 2], bounds[cell.y + 2])};
}

} // namespace

void viewFromSide(Viewpoint& viewpoint, const glm::dvec3& side) {
    viewpoint.flyTo(turnedAbout(viewpoint.destination(), viewpoint.focus(), anglesTowards(-side, yUp)));
}

struct ViewCube::Face {
    Plane plane;
    glm::dmat3 axes;   ///< Right, up and outwards, in the frame of upRotation.
    QTransform toPane; ///< From the face's coordinates, with y down.
    double facing = 0; ///< 1 when seen head on.

    glm::ivec3 sideOf(const glm::ivec2& cell) const { return glm::round(axes * glm::dvec3(cell.x, -cell.y, 1)); }
};

ViewCube::ViewCube(Viewport& viewport, Viewpoint& viewpoint) : m_viewport(viewport), m_viewpoint(viewpoint) {
    constexpr double fontSize = 64;
    QFont font = viewport.font();
    font.setPixelSize(fontSize);
    font.setWeight(QFont::DemiBold);
    for (size_t plane = 0; plane < m_labels.size(); ++plane) {
        QPainterPath label;
        label.addText(0, 0, font, QString::fromUtf8(planeNames[plane].data(), std::ssize(planeNames[plane])).toUpper());
        const QRectF bounds = label.boundingRect();
        const double scale = std::min(0.46 / fontSize, 1.72 / bounds.width());
        m_labels[plane] = QTransform::fromScale(scale, scale).map(label.translated(-bounds.center()));
    }
}

double ViewCube::halfSideIn(const PaneView& pane) {
    return pane.view.size.y < 420 ? 20 : 26;
}

glm::dvec2 ViewCube::centerIn(const PaneView& pane) {
    const double inset = 1.75 * halfSideIn(pane) + 8;
    return {pane.view.size.x - inset, inset};
}

std::vector<ViewCube::Face> ViewCube::visibleFaces(const PaneView& pane) const {
    const glm::dmat3 toView = glm::transpose(pane.view.pose.rotation) * upRotation(m_viewpoint.camera().worldUp);
    const glm::dvec2 center = centerIn(pane);
    std::vector<Face> faces;
    for (const Plane plane : {Plane::Front, Plane::Back, Plane::Right, Plane::Left, Plane::Top, Plane::Bottom}) {
        const glm::dmat3 axes = rotationOf(anglesOf(plane), yUp);
        const glm::dmat3 seen = toView * axes * halfSideIn(pane);
        const QTransform toPane(seen[0].x, -seen[0].y, -seen[1].x, seen[1].y, center.x + seen[2].x,
                                center.y - seen[2].y);
        if (const double facing = seen[2].z / halfSideIn(pane); facing > 0.01)
            faces.push_back({plane, axes, toPane, facing});
    }
    return faces;
}

std::optional<ViewCube::Spot> ViewCube::spotAt(const PaneView& pane, const glm::dvec2& pixel) const {
    for (const Face& face : visibleFaces(pane)) {
        const QPointF place = face.toPane.inverted().map(QPointF(pixel.x, pixel.y));
        if (std::max(std::abs(place.x()), std::abs(place.y())) <= 1 + 1e-9)
            return Spot{pane.index, face.sideOf({cubeCellOf(place.x()), cubeCellOf(place.y())})};
    }
    return std::nullopt;
}

void ViewCube::paint(QPainter& painter, const PaneView& pane) {
    const QTransform base = painter.transform();
    const Theme& colors = theme();
    for (const Face& face : visibleFaces(pane)) {
        const QPolygonF outline = face.toPane.map(QPolygonF(QRectF(-1, -1, 2, 2)));
        QColor fill = colors.dark ? colors.hover.lighter(75 + qRound(60 * face.facing))
                                  : colors.panel.darker(116 - qRound(18 * face.facing));
        fill.setAlpha(235);
        painter.setTransform(face.toPane * base);
        painter.fillRect(QRectF(-1, -1, 2, 2), fill);
        for (int cell = 0; cell < 9; ++cell)
            if (const glm::ivec2 at{cell % 3 - 1, cell / 3 - 1}; m_hovered == Spot{pane.index, face.sideOf(at)})
                painter.fillRect(cubeCellRect(at), colors.accent);
        painter.fillPath(m_labels[static_cast<size_t>(face.plane)], colors.text);
        painter.setTransform(base);
        painter.setPen(QPen(colors.dimText, 1, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.drawPolygon(outline);
    }
}

void ViewCube::setHovered(const std::optional<Spot>& spot) {
    if (std::exchange(m_hovered, spot) != spot)
        m_viewport.redraw();
}

bool ViewCube::hover(const PaneView& pane, const Pointer& pointer) {
    setHovered(spotAt(pane, pointer.pixel));
    return m_hovered.has_value();
}

void ViewCube::leave() {
    setHovered({});
}

bool ViewCube::press(const PaneView& pane, const Pointer& pointer) {
    const auto spot = spotAt(pane, pointer.pixel);
    setHovered(spot);
    if (spot)
        m_held = Held{*spot, pointer.pixel, m_viewpoint.destination()};
    return spot.has_value();
}

void ViewCube::drag(const PaneView& /*pane*/, const Pointer& pointer) {
    constexpr double degreesPerPixel = 0.8;
    const glm::dvec2 way = pointer.pixel - m_held->pixel;
    if (!m_held->pivot && glm::length(way) < 4)
        return;
    if (!m_held->pivot)
        m_held->pivot = m_viewpoint.focus();
    setHovered({});
    const Angles start = anglesOf(m_held->camera.pose().rotation, m_held->camera.worldUp);
    const Angles now{wrapDegrees(start.yaw - way.x * degreesPerPixel),
                     std::clamp(start.pitch - way.y * degreesPerPixel, -90.0, 90.0), start.roll};
    m_viewpoint.setCamera(turnedAbout(m_held->camera, *m_held->pivot, now), true);
}

void ViewCube::release(const PaneView& /*pane*/, const Pointer& /*pointer*/) {
    const Held held = *std::exchange(m_held, std::nullopt);
    if (held.pivot) {
        m_viewpoint.setCamera(m_viewpoint.destination());
        return;
    }
    // A 2D camera sees only one face, so an edge leads on to the face beyond it.
    glm::dvec3 side = held.spot.side;
    if (const auto* flat = std::get_if<Ortho2d>(&held.camera.rig); flat && glm::dot(side, side) == 2)
        side -= rotationOf(anglesOf(flat->plane), yUp)[2];
    setHovered({});
    viewFromSide(m_viewpoint, side);
}

void ViewCube::cancel() {
    if (const Held held = *std::exchange(m_held, std::nullopt); held.pivot)
        m_viewpoint.setCamera(held.camera);
}

QString ViewCube::hint() const {
    return m_hovered ? tr("Click a face, an edge or a corner: look from there   ·   Drag: orbit") : QString();
}

} // namespace sightline
