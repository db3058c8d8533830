#pragma once

#include "core/render/renderer.h"
#include "ui/viewport/gl_surface.h"
#include "ui/viewport/pane_drawing.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

namespace sightline {

/// The one OpenGL widget. It draws quickly while what it shows changes, then refines the picture, then does nothing.
/// If drawing fails it starts anew, and if that does not help it says why in place of the picture.
class GlCanvas : public QWidget {
    Q_OBJECT
public:
    /// With no `route`, by the quickest.
    explicit GlCanvas(QWidget* parent, std::optional<GlRoute> route = {});

    /// Together they must cover the widget. Costs nothing if they are the same as before.
    void setDrawings(std::vector<PaneDrawing> drawings);
    const std::vector<PaneDrawing>& wanted() const { return m_wanted; }
    /// What the picture is of. Slow frames make it lag.
    const std::vector<PaneDrawing>& shown() const { return m_shown; }
    bool lagging() const { return m_shown != m_wanted; }
    /// Whether the exact picture is shown, or there will be none.
    bool finished() const { return m_exact || !m_surface; }
    /// Null while there is no renderer.
    std::future<QImage> snapshot(const RenderScenePtr& renderScene, const Projection& view,
                                 const FrameOptions& options);

signals:
    void restarted(const QString& message);
    void frameShown();
    void frameDrawn(double milliseconds);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void start();
    void recover(const QString& cause);
    void showFailure(const QString& cause);
    void fillWith(QWidget& content);

    GlSurface::Job planFrame(const QSize& pixels);
    void takeFrame(bool exact);
    void finishFrame();
    void refine();
    void reportFrame();

    std::optional<GlRoute> m_route;
    std::unique_ptr<GlSurface> m_surface;
    QWidget* m_content = nullptr; ///< The surface, or what says why there is none.
    bool m_mayRestart = true;     ///< Not again before there has been an exact picture.

    std::vector<PaneDrawing> m_wanted;
    std::vector<PaneDrawing> m_planned;
    std::vector<PaneDrawing> m_shown;
    bool m_exact = false;
    QTimer m_stillness; ///< Refining waits for it, so that it never holds up the next step of a drag.
    QElapsedTimer m_frameClock;
    std::optional<double> m_frameMilliseconds; ///< Not yet reported.
};

} // namespace sightline
