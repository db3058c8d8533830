#include "ui/paths/path_layer.h"

#include "ui/viewport/viewport.h"
#include "ui/widgets/theme.h"

#include <QDockWidget>
#include <QPainter>

namespace sightline {

PathLayer::PathLayer(Viewport& viewport, const PathPlayer& player, QDockWidget& timeline)
    : m_player(player), m_timelineShown(timeline.isVisible()) {
    const auto redrawIfShown = [this, &viewport] {
        if (m_timelineShown)
            viewport.redraw();
    };
    connect(&player, &PathPlayer::pathChanged, this, [this] { m_curve.reset(); });
    connect(&player, &PathPlayer::playheadChanged, this, redrawIfShown);
    connect(&timeline, &QDockWidget::visibilityChanged, this, [this, &viewport](bool shown) {
        m_timelineShown = shown;
        viewport.redraw();
    });
}

/// From on the path, its curve would only run through the eye.
bool PathLayer::shownIn(const PaneView& pane) const {
    return m_timelineShown && m_player.flight() && !(pane.active && m_player.riding());
}

void PathLayer::addTo(Overlays& overlays, const PaneView& pane) {
    if (!shownIn(pane))
        return;
    const glm::u8vec4 color(theme().accent.red(), theme().accent.green(), theme().accent.blue(), 255);
    if (!m_curve || m_curve->front().color != color) {
        const Flight& flight = *m_player.flight();
        const std::vector<glm::dvec3> points =
            flight.curve(std::clamp(4000 / static_cast<int>(flight.times().size()), 1, 32));
        std::vector<LineVertex> vertices;
        for (size_t i = 1; i < points.size(); ++i)
            vertices.insert(vertices.end(), {{points[i - 1], color}, {points[i], color}});
        m_curve = std::make_shared<const std::vector<LineVertex>>(std::move(vertices));
    }
    overlays.lines.push_back(m_curve);
}

void PathLayer::paint(QPainter& painter, const PaneView& pane) {
    if (!shownIn(pane))
        return;
    if (const auto pixel = pane.view.pixelOf(m_player.flight()->cameraAt(m_player.time()).pose().position)) {
        painter.setPen(QPen(theme().onAccent, 1.5));
        painter.setBrush(theme().accent);
        painter.drawEllipse(QPointF(pixel->x, pixel->y), 4.5, 4.5);
    }
}

} // namespace sightline
