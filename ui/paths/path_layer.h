#pragma once

#include "core/render/frame_options.h"
#include "ui/paths/path_player.h"
#include "ui/viewport/viewport_layer.h"

namespace sightline {

/// Draws the timeline's path in the scene, with a dot at the playhead, while the timeline is shown.
class PathLayer : public ViewportLayer {
public:
    PathLayer(Viewport& viewport, const PathPlayer& player, QDockWidget& timeline);

    void addTo(Overlays& overlays, const PaneView& pane) override;
    void paint(QPainter& painter, const PaneView& pane) override;

private:
    bool shownIn(const PaneView& pane) const;

    const PathPlayer& m_player;
    bool m_timelineShown;
    Lines m_curve;
};

} // namespace sightline
