#include "ui/viewport/gl_canvas.h"

#include <QOpenGLContext>

#include <algorithm>

namespace sightline {

QString whyNoOpenGl() {
    if (const QOpenGLContext* shared = QOpenGLContext::globalShareContext(); shared && shared->isValid()) {
        const auto [major, minor] = shared->format().version();
        if (std::pair(major, minor) >= std::pair(3, 3))
            return {};
        return QObject::tr("This display offers only OpenGL %1.%2.").arg(major).arg(minor);
    }
    return QObject::tr("This display offers no OpenGL 3.3.");
}

GlCanvas::GlCanvas(QWidget* parent) : QOpenGLWidget(parent) {
    setAttribute(Qt::WA_TransparentForMouseEvents);
    setUpdateBehavior(PartialUpdate); // Panes that stand still are not drawn again.
    m_stillness.setSingleShot(true);
    m_stillness.setInterval(90);
    connect(&m_stillness, &QTimer::timeout, this, [this] {
        reportFrame();
        refine();
    });
    connect(this, &QOpenGLWidget::frameSwapped, this, [this] {
        if (!m_frameClock.isValid())
            return;
        m_frameMilliseconds = static_cast<double>(m_frameClock.nsecsElapsed()) * 1e-6;
        m_frameClock.invalidate();
        m_stillness.start();
    });
}

GlCanvas::~GlCanvas() {
    if (context())
        context()->disconnect(this);
    releaseRenderer();
}

void GlCanvas::setDrawings(std::vector<Drawing> drawings) {
    if (drawings == m_wanted)
        return;
    m_wanted = std::move(drawings);
    m_exact = false;
    reportFrame();
    update();
}

QImage GlCanvas::snapshot(const StagePtr& stage, const View& view, const Look& look) {
    QImage image;
    attempt([&] {
        if (!m_renderer)
            return;
        makeCurrent();
        const std::vector<uint8_t> bytes = m_renderer->snapshot(stage, view, look);
        const glm::ivec2 size = view.size;
        image = QImage(bytes.data(), size.x, size.y, QImage::Format_RGBA8888).copy();
    });
    return image;
}

void GlCanvas::initializeGL() {
    connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &GlCanvas::releaseRenderer, Qt::UniqueConnection);
    m_drawnPixels = {};
    const auto onNewDetail = [this] { QMetaObject::invokeMethod(this, &GlCanvas::refine, Qt::QueuedConnection); };
    attempt([&] { m_renderer = std::make_unique<Renderer>(onNewDetail); });
}

void GlCanvas::refine() {
    if (!m_exact && !m_stillness.isActive())
        update();
}

// Any repaint composes the whole window anew, so whoever shows the time gets it along with the next frame.
void GlCanvas::reportFrame() {
    if (const auto milliseconds = std::exchange(m_frameMilliseconds, std::nullopt))
        emit frameDrawn(*milliseconds);
}

void GlCanvas::releaseRenderer() {
    makeCurrent();
    m_renderer.reset();
    doneCurrent();
}

void GlCanvas::paintEvent(QPaintEvent* event) {
    QOpenGLWidget::paintEvent(event);
    if (context() && !context()->isValid())
        emit contextLost();
}

void GlCanvas::paintGL() {
    if (!m_renderer)
        return;
    // A change of the pixel ratio makes a new framebuffer without any word of it.
    const QSize pixels = size() * devicePixelRatioF();
    if (std::exchange(m_drawnPixels, pixels) != pixels)
        m_drawn.clear();
    const bool moving = m_wanted != m_drawn;
    if (moving)
        m_frameClock.start();

    m_exact = true;
    attempt([&] {
        for (const Drawing& drawing : m_wanted) {
            const bool skipped = moving && std::ranges::find(m_drawn, drawing) != m_drawn.end();
            m_exact &= !skipped && draw(drawing, moving || m_stillness.isActive() ? Pace::Moving : Pace::Resting);
        }
    });
    m_drawn = m_wanted;
    if (moving)
        m_stillness.start();
    refine();
}

bool GlCanvas::draw(const Drawing& drawing, Pace pace) {
    const double ratio = devicePixelRatioF();
    const QPoint topLeft = drawing.rect.topLeft() * ratio;
    const QPoint bottomRight = (drawing.rect.bottomRight() + QPoint(1, 1)) * ratio;
    View view = drawing.view.scaled(ratio);
    view.size = {bottomRight.x() - topLeft.x(), bottomRight.y() - topLeft.y()};
    Look look = drawing.look;
    look.pixelRatio = static_cast<float>(ratio);
    const Target target{defaultFramebufferObject(), {topLeft.x(), m_drawnPixels.height() - bottomRight.y()}};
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
