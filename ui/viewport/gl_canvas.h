#pragma once

#include "core/render/renderer.h"
#include "ui/viewport/gl_surface.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

namespace sightline {

/// The one OpenGL widget. It draws quickly while what it shows changes, then refines the picture, then does nothing.
class GlCanvas : public QWidget {
    Q_OBJECT
public:
    /// One pane, in logical pixels.
    struct Drawing {
        int slot = 0;
        QRect rect;
        StagePtr stage;
        View view;
        Look look;

        bool operator==(const Drawing&) const = default;
    };

    explicit GlCanvas(QWidget* parent, GlRoute route = quickestGlRoute());
    ~GlCanvas() override;

    /// Costs nothing if they are the same as before.
    void setDrawings(std::vector<Drawing> drawings);
    bool exact() const { return m_exact; }
    /// Null while there is no renderer.
    QImage snapshot(const StagePtr& stage, const View& view, const Look& look);

signals:
    void failed(const QString& cause);
    void contextLost();
    void frameShown();
    void frameDrawn(double milliseconds);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void startRenderer();
    void drawFrame(unsigned framebuffer, const QSize& pixels);
    void finishFrame();
    bool draw(const Drawing& drawing, Pace pace, unsigned framebuffer);
    void refine();
    void reportFrame();
    void releaseRenderer();
    /// Reports what `work` throws, and gives up drawing.
    void attempt(const std::function<void()>& work);

    std::unique_ptr<GlSurface> m_surface;
    std::unique_ptr<Renderer> m_renderer;
    std::vector<Drawing> m_wanted;
    std::vector<Drawing> m_drawn;
    QSize m_drawnPixels;
    bool m_exact = false;
    QTimer m_stillness; ///< Refining waits for it, so that it never holds up the next step of a drag.
    QElapsedTimer m_frameClock;
    std::optional<double> m_frameMilliseconds; ///< Not yet reported.
};

} // namespace sightline
