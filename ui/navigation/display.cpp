#include "ui/navigation/display.h"

#include "core/render/frame_options.h"
#include "ui/shell/actions.h"
#include "ui/shell/editor.h"
#include "ui/viewport/viewport.h"
#include "ui/widgets/theme.h"

#include <QPainter>

namespace sightline {
namespace {

class DisplayLayer : public ViewportLayer {
public:
    bool grid = true;
    bool groundShadow = true;
    bool thirds = false;
    bool centre = false;
    bool safeAreas = false;

    void addTo(Overlays& overlays, const PaneView& /*pane*/) override {
        overlays.grid = grid;
        overlays.groundShadow = groundShadow;
    }

    void paint(QPainter& painter, const PaneView& pane) override {
        const QRect whole(0, 0, qRound(pane.view.size.x), qRound(pane.view.size.y));
        const QRect frame = QRectF(pane.frameCorner.x, pane.frameCorner.y, pane.frameSize.x, pane.frameSize.y).toRect();
        painter.setRenderHint(QPainter::Antialiasing, false);
        if (frame != whole) {
            QColor shade = theme().window;
            shade.setAlpha(165);
            for (const QRect& margin : QRegion(whole) - frame)
                painter.fillRect(margin, shade);
            painter.setPen(theme().dimText);
            painter.drawRect(frame.adjusted(-1, -1, 0, 0));
        }
        if (frame == whole && !pane.active)
            return;
        // Light over dark, to show on any picture.
        painter.setPen(QColor(0, 0, 0, 70));
        paintGuides(painter, frame.translated(1, 1));
        painter.setPen(QColor(255, 255, 255, 150));
        paintGuides(painter, frame);
    }

private:
    void paintGuides(QPainter& painter, const QRectF& frame) const {
        const auto at = [&](double x, double y) {
            return frame.topLeft() + QPointF(x * frame.width(), y * frame.height());
        };
        if (thirds) {
            for (const double third : {1.0 / 3, 2.0 / 3}) {
                painter.drawLine(at(third, 0), at(third, 1));
                painter.drawLine(at(0, third), at(1, third));
            }
        }
        if (centre)
            for (const QPointF& arm : {QPointF(12, 0), QPointF(0, 12)})
                painter.drawLine(frame.center() - arm, frame.center() + arm);
        if (safeAreas)
            for (const double margin : {0.035, 0.05})
                painter.drawRect(QRectF(at(margin, margin), at(1 - margin, 1 - margin)));
    }
};

} // namespace

void installDisplay(const Editor& editor) {
    auto* layer = new DisplayLayer;
    editor.viewport.addOverlay(layer);
    const auto setter = [&viewport = editor.viewport](bool& setting) {
        return [&viewport, &setting](bool on) {
            setting = on;
            viewport.redraw();
        };
    };
    const auto tr = [](const char* text) { return QObject::tr(text); };
    Actions& actions = editor.actions;

    actions.addToggle({"view.wireframe", tr("Wireframe"), tr("Draw the edges of triangles over the shading."), "View",
                       420, "shade-wireframe"},
                      false, [&viewport = editor.viewport](bool on) { viewport.setWireframe(on); });
    actions.addPreference({"view.grid", tr("Grid"), tr("Show the grid and the world's axes."), "View", 430, "grid"},
                          true, setter(layer->grid));
    actions.addPreference(
        {"view.groundShadow", tr("Ground Shadow"), tr("Show a soft shadow under the scene."), "View", 440}, true,
        setter(layer->groundShadow));
    actions.addPreference(
        {"view.thirds", tr("Thirds"), tr("Divide the picture in three each way."), "View/Guides", 480}, false,
        setter(layer->thirds));
    actions.addPreference({"view.centre", tr("Centre"), tr("Mark the middle of the picture."), "View/Guides", 481},
                          false, setter(layer->centre));
    actions.addPreference({"view.safeAreas", tr("Safe Areas"),
                           tr("Outline the middle 93% of the picture for action, and 90% for titles."), "View/Guides",
                           482},
                          false, setter(layer->safeAreas));
}

} // namespace sightline
