#include "ui/viewport/gl_canvas.h"

#include "core/support/error.h"
#include "core/support/log.h"

#include <QLabel>

#include <utility>

namespace sightline {
namespace {

/// Into a framebuffer of `height` pixels, of which `ratio` make a logical one.
bool drawPane(Renderer& renderer, const PaneDrawing& pane, Pace pace, unsigned framebuffer, int height, double ratio) {
    const PaneDrawing drawing = inDevicePixels(pane, ratio);
    const Target target{framebuffer, {drawing.rect.x(), height - drawing.rect.y() - drawing.rect.height()}};
    return renderer.draw(drawing.slot, drawing.renderScene, drawing.view, drawing.options, pace, target);
}

} // namespace

GlCanvas::GlCanvas(QWidget* parent, std::optional<GlRoute> route) : QWidget(parent), m_route(route) {
    setAttribute(Qt::WA_TransparentForMouseEvents);
    m_stillness.setSingleShot(true);
    m_stillness.setInterval(90);
    connect(&m_stillness, &QTimer::timeout, this, [this] {
        reportFrame();
        refine();
    });
    start();
}

void GlCanvas::start() try {
    const auto recoverSoon = [this](const QString& cause) {
        QMetaObject::invokeMethod(this, [this, cause] { recover(cause); }, Qt::QueuedConnection);
    };
    const GlSurface::Calls calls{.plan = [this](QSize pixels) { return planFrame(pixels); },
                                 .drawn = [this](bool exact) { takeFrame(exact); },
                                 .shown = [this] { finishFrame(); },
                                 .failed = recoverSoon};
    const GlRoute route = m_route ? *m_route : quickestGlRoute();
    qCDebug(glLog) << (route == GlRoute::Copied ? "pictures are copied from a thread" : "Qt composes the pictures");
    m_surface = route == GlRoute::Copied ? GlSurface::copied(calls) : GlSurface::composed(calls);
    fillWith(m_surface->widget());
} catch (const Error& error) {
    showFailure(QString::fromUtf8(error.what()));
}

void GlCanvas::recover(const QString& cause) {
    qCDebug(glLog) << "drawing failed:" << cause;
    m_surface.reset();
    m_exact = false;
    if (!std::exchange(m_mayRestart, false)) {
        showFailure(cause);
        return;
    }
    start();
    emit restarted(tr("%1 Your work is untouched. If the picture does not come back, save and restart.").arg(cause));
}

void GlCanvas::showFailure(const QString& cause) {
    auto* label = new QLabel(
        tr("The scene cannot be drawn.\n\n%1\n\nYour work is untouched. Save it, and then restart.").arg(cause));
    label->setObjectName("viewportFailure");
    label->setTextFormat(Qt::PlainText);
    label->setAlignment(Qt::AlignCenter);
    label->setWordWrap(true);
    label->setMargin(24);
    fillWith(*label);
    m_planned = m_shown = {};
}

void GlCanvas::fillWith(QWidget& content) {
    m_content = &content;
    content.setParent(this);
    content.resize(size());
    content.show();
}

void GlCanvas::resizeEvent(QResizeEvent* /*event*/) {
    m_content->resize(size());
}

void GlCanvas::setDrawings(std::vector<PaneDrawing> drawings) {
    if (drawings == m_wanted)
        return;
    m_wanted = std::move(drawings);
    m_exact = false;
    reportFrame();
    if (m_surface)
        m_surface->requestFrame();
}

std::future<QImage> GlCanvas::snapshot(const RenderScenePtr& renderScene, const Projection& view,
                                       const FrameOptions& options) {
    const auto draw = [renderScene, view, options](Renderer& renderer) {
        const glm::ivec2 size = view.size;
        return QImage(renderer.snapshot(renderScene, view, options).data(), size.x, size.y, QImage::Format_RGBA8888)
            .copy();
    };
    return m_surface ? m_surface->take(draw) : readyImage();
}

GlSurface::Job GlCanvas::planFrame(const QSize& pixels) {
    const bool changed = std::exchange(m_planned, m_wanted) != m_wanted;
    const Pace pace = changed || m_stillness.isActive() ? Pace::Moving : Pace::Resting;
    if (changed) {
        m_frameClock.start();
        m_stillness.stop();
    }
    return [drawings = m_planned, pace, pixels, ratio = devicePixelRatioF()](Renderer& renderer, unsigned framebuffer) {
        bool exact = true;
        for (const PaneDrawing& drawing : drawings)
            exact &= drawPane(renderer, drawing, pace, framebuffer, pixels.height(), ratio);
        return exact;
    };
}

void GlCanvas::takeFrame(bool exact) {
    m_shown = m_planned;
    m_exact = exact && !lagging();
    m_mayRestart |= exact && !m_shown.empty();
    if (m_frameClock.isValid())
        m_stillness.start();
    refine();
}

void GlCanvas::finishFrame() {
    if (m_frameClock.isValid()) {
        m_frameMilliseconds = static_cast<double>(m_frameClock.nsecsElapsed()) * 1e-6;
        m_frameClock.invalidate();
        m_stillness.start();
    }
    emit frameShown();
}

void GlCanvas::refine() {
    if (!finished() && !m_stillness.isActive())
        m_surface->requestFrame();
}

// Any repaint composes the whole window anew, so whoever shows the time gets it along with the next frame.
void GlCanvas::reportFrame() {
    if (const auto milliseconds = std::exchange(m_frameMilliseconds, std::nullopt))
        emit frameDrawn(*milliseconds);
}

} // namespace sightline
