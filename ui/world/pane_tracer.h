#pragma once

#include "core/support/progress.h"
#include "core/support/task_queue.h"
#include "ui/viewport/pane_drawing.h"

#include <QImage>
#include <QObject>

namespace sightline {

class PhotoRenderer;

/// Traces the photos of some panes in the background, and never makes the window wait. Signals come on the window's
/// thread, and none comes of work that was stopped.
class PaneTracer : public QObject {
    Q_OBJECT
public:
    /// The stage of a picture that is clean.
    static constexpr int lastStage = 1 << 30;

    PaneTracer();
    ~PaneTracer() override;

    /// Stops what was under way. All panes get a rough picture, and then one after the other a clean one.
    void start(std::vector<PaneDrawing> panes);
    void stop();
    /// Also frees what was built for the scene.
    void release();

    /// Of all the panes together. Null while nothing is under way.
    const Progress* progress() const { return m_run.get(); }

signals:
    /// A pane's stages count up from 1, alike in every run. The first pictures are smaller than the pane.
    void traced(int slot, int stage, const QImage& picture);
    void failed(const std::exception_ptr& error);
    /// Work has started or ended.
    void changed();

private:
    using Run = std::shared_ptr<Progress>;

    // These three are the worker's.
    void traceAll(const Run& run, const std::vector<PaneDrawing>& panes);
    /// Up to that stage, and then it cancels `progress`.
    void trace(const Run& run, const PaneDrawing& pane, Progress& progress, int finalStage);
    void post(const Run& run, std::function<void()> call);

    Run m_run;
    bool m_holdsScene = false;
    std::unique_ptr<PhotoRenderer> m_renderer; ///< The worker's.
    TaskQueue m_worker{Lane::Background};
};

} // namespace sightline
