#include "ui/viewport/gl_canvas.h"

#include <algorithm>

namespace sightline {

GlCanvas::GlCanvas(QWidget* parent, GlRoute route)
    : QWidget(parent),
      m_surface(GlSurface::make(route,
                                {.started = [this] { startRenderer(); },
                                 .draw = [this](unsigned framebuffer, QSize pixels) { drawFrame(framebuffer, pixels); },
                                 .shown = [this] { finishFrame(); },
                                 .ending = [this] { releaseRenderer(); },
                                 .lost = [this] { emit contextLost(); }})) {
    m_surface->widget().setParent(this);
    setAttribute(Qt::WA_TransparentForMouseEvents);
    m_stillness.setSingleShot(true);
    m_stillness.setInterval(90);
    connect(&m_stillness, &QTimer::timeout, this, [this] {
        reportFrame();
        refine();
    });
}

GlCanvas::~GlCanvas() {
    releaseRenderer();
}

void GlCanvas::setDrawings(std::vector<Drawing> drawings) {
    if (drawings == m_wanted)
        return;
    m_wanted = std::move(drawings);
    m_exact = false;
    reportFrame();
    m_surface->requestFrame();
}

QImage GlCanvas::snapshot(const StagePtr& stage, const View& view, const Look& look) {
    QImage image;
    attempt([&] {
        if (!m_renderer)
            return;
        m_surface->enter();
        const std::vector<uint8_t> bytes = m_renderer->snapshot(stage, view, look);
        const glm::ivec2 size = view.size;
        image = QImage(bytes.data(), size.x, size.y, QImage::Format_RGBA8888).copy();
    });
    return image;
}

void GlCanvas::startRenderer() {
    m_drawnPixels = {};
    const auto onNewDetail = [this] { QMetaObject::invokeMethod(this, &GlCanvas::refine, Qt::QueuedConnection); };
    attempt([&] { m_renderer = std::make_unique<Renderer>(onNewDetail); });
}

void GlCanvas::refine() {
    if (!m_exact && !m_stillness.isActive())
        m_surface->requestFrame();
}

// Any repaint composes the whole window anew, so whoever shows the time gets it along with the next frame.
void GlCanvas::reportFrame() {
    if (const auto milliseconds = std::exchange(m_frameMilliseconds, std::nullopt))
        emit frameDrawn(*milliseconds);
}

void GlCanvas::finishFrame() {
    if (m_frameClock.isValid()) {
        m_frameMilliseconds = static_cast<double>(m_frameClock.nsecsElapsed()) * 1e-6;
        m_frameClock.invalidate();
        m_stillness.start();
    }
    emit frameShown();
}

void GlCanvas::releaseRenderer() {
    m_surface->enter();
    m_renderer.reset();
}

void GlCanvas::resizeEvent(QResizeEvent* /*event*/) {
    m_surface->widget().resize(size());
}

void GlCanvas::drawFrame(unsigned framebuffer, const QSize& pixels) {
    if (!m_renderer)
        return;
    // A change of the pixel ratio makes a new framebuffer without any word of it.
    if (std::exchange(m_drawnPixels, pixels) != pixels)
        m_drawn.clear();
    const bool moving = m_wanted != m_drawn;
    if (moving)
        m_frameClock.start();

    m_exact = true;
    attempt([&] {
        for (const Drawing& drawing : m_wanted) {
            const bool skipped = moving && std::ranges::find(m_drawn, drawing) != m_drawn.end();
            m_exact &=
                !skipped && draw(drawing, moving || m_stillness.isActive() ? Pace::Moving : Pace::Resting, framebuffer);
        }
    });
    m_drawn = m_wanted;
    if (moving)
        m_stillness.start();
    refine();
}

bool GlCanvas::draw(const Drawing& drawing, Pace pace, unsigned framebuffer) {
    const double ratio = devicePixelRatioF();
    const QPoint topLeft = drawing.rect.topLeft() * ratio;
    const QPoint bottomRight = (drawing.rect.bottomRight() + QPoint(1, 1)) * ratio;
    View view = drawing.view.scaled(ratio);
    view.size = {bottomRight.x() - topLeft.x(), bottomRight.y() - topLeft.y()};
    Look look = drawing.look;
    look.pixelRatio = static_cast<float>(ratio);
    const Target target{framebuffer, {topLeft.x(), m_drawnPixels.height() - bottomRight.y()}};
    return m_renderer->draw(drawing.slot, drawing.stage, view, look, pace, target);
}

void GlCanvas::attempt(const std::function<void()>& work) {
    try {
        work();
    } catch (const std::exception& error) {
        m_renderer.reset();
        emit failed(QString::fromUtf8(error.what()));
    }
}

} // namespace sightline
