#include "ui/world/pane_tracer.h"

#include "core/render/photo_renderer.h"

#include <utility>

namespace sightline {
namespace {

/// In the format that is quickest to paint.
QImage paintableImageOf(const Picture& picture) {
    return QImage(picture.bytes.data(), picture.size.x, picture.size.y, QImage::Format_RGBA8888)
        .convertToFormat(QImage::Format_RGB32);
}

} // namespace

PaneTracer::PaneTracer() = default;

PaneTracer::~PaneTracer() {
    if (m_run)
        m_run->cancel();
}

void PaneTracer::start(std::vector<PaneDrawing> panes) {
    stop();
    m_run = std::make_shared<Progress>();
    m_holdsScene = true;
    m_worker.add([this, run = m_run, panes = std::move(panes)] {
        try {
            traceAll(run, panes);
        } catch (...) { // Of a run that was cancelled, nothing is told.
            post(run, [this, error = std::current_exception()] { emit failed(error); });
        }
        post(run, [this] { stop(); });
    });
    emit changed();
}

void PaneTracer::stop() {
    if (!m_run)
        return;
    std::exchange(m_run, nullptr)->cancel();
    emit changed();
}

void PaneTracer::release() {
    stop();
    if (std::exchange(m_holdsScene, false))
        m_worker.add([this] { m_renderer.reset(); });
}

void PaneTracer::traceAll(const Run& run, const std::vector<PaneDrawing>& panes) {
    run->throwIfCancelled();
    if (!m_renderer)
        m_renderer = std::make_unique<PhotoRenderer>();
    for (size_t i = 0; i < panes.size() && panes.size() > 1; ++i) {
        constexpr int roughStage = 2;
        Progress glimpse(*run, 0, 0);
        try {
            trace(run, panes[i], glimpse, roughStage);
        } catch (const Cancelled&) {
            run->throwIfCancelled();
        }
    }
    const auto count = static_cast<double>(panes.size());
    for (size_t i = 0; i < panes.size(); ++i) {
        Progress part(*run, static_cast<double>(i) / count, static_cast<double>(i + 1) / count);
        trace(run, panes[i], part, lastStage);
    }
}

void PaneTracer::trace(const Run& run, const PaneDrawing& pane, Progress& progress, int finalStage) {
    const auto deliver = [&](int stage, const Picture& picture) {
        post(run,
             [this, slot = pane.slot, stage, image = paintableImageOf(picture)] { emit traced(slot, stage, image); });
    };
    int stage = 0;
    const auto preview = [&](const Picture& picture) {
        deliver(++stage, picture);
        if (stage == finalStage)
            progress.cancel();
    };
    deliver(lastStage, m_renderer->render(pane.renderScene, pane.view, pane.options, Pass::Color, progress, preview));
}

void PaneTracer::post(const Run& run, std::function<void()> call) {
    const auto unlessStopped = [run, call = std::move(call)] {
        if (!run->cancelled())
            call();
    };
    QMetaObject::invokeMethod(this, unlessStopped, Qt::QueuedConnection);
}

} // namespace sightline
