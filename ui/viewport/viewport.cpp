#include "ui/viewport/viewport.h"

#include "core/document/document.h"
#include "core/render/renderer.h"
#include "ui/viewpoint.h"

#include <QMouseEvent>
#include <QOpenGLWidget>
#include <QPainter>

#include <ranges>

namespace sightline {

struct Viewport::State : QOpenGLWidget {
    State(Viewport& viewport, Document& document, Viewpoint& viewpoint)
        : QOpenGLWidget(&viewport), viewport(viewport), document(document), viewpoint(viewpoint) {}
    ~State() override {
        makeCurrent();
        renderer.reset();
    }
    void initializeGL() override { renderer = std::make_unique<Renderer>(); }
    void paintGL() override {
        const PaneView pane = viewport.activePane();
        Look look{.section = pane.section, .grid = true};
        for (ViewportLayer* layer : layers)
            layer->addTo(look, pane);
        exact = renderer->draw(0, document.stage(), pane.view.scaled(devicePixelRatioF()), look,
                               last ? Pace::Moving : Pace::Resting, {defaultFramebufferObject()});
        if (!exact && !last)
            update();
    }
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() != QEvent::Paint)
            return false;
        QPainter painter(overlay);
        painter.setRenderHint(QPainter::Antialiasing);
        for (ViewportLayer* layer : layers) {
            painter.save();
            layer->paint(painter, viewport.activePane());
            painter.restore();
        }
        return true;
    }

    Viewport& viewport;
    Document& document;
    Viewpoint& viewpoint;
    std::unique_ptr<Renderer> renderer;
    QWidget* overlay = new QWidget(&viewport);
    std::vector<ViewportLayer*> layers;
    ViewportLayer* dragged = nullptr;
    std::optional<glm::dvec2> last;
    bool moved = false;
    bool exact = false;
};

Viewport::Viewport(Document& document, Viewpoint& viewpoint, Messages& /*messages*/, QWidget* parent)
    : QWidget(parent), m_state(std::make_unique<State>(*this, document, viewpoint)) {
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    m_state->setAttribute(Qt::WA_TransparentForMouseEvents);
    m_state->overlay->setAttribute(Qt::WA_TransparentForMouseEvents);
    m_state->overlay->installEventFilter(m_state.get());
    connect(&document, &Document::changed, this, &Viewport::redraw);
    connect(&document, &Document::stageChanged, this, &Viewport::redraw);
    connect(&document, &Document::selectionChanged, this, &Viewport::redraw);
    connect(&viewpoint, &Viewpoint::changed, this, &Viewport::redraw);
}

Viewport::~Viewport() = default;

void Viewport::addLayer(ViewportLayer* layer) {
    layer->setParent(this);
    m_state->layers.push_back(layer);
}

void Viewport::redraw() {
    m_state->exact = false;
    m_state->update();
    m_state->overlay->update();
}

PaneView Viewport::activePane() const {
    const glm::dvec2 size(width(), height());
    return {viewOf(m_state->viewpoint.camera(), size, m_state->document.stage()->bounds),
            m_state->viewpoint.section(),
            {0, 0},
            size};
}

QImage Viewport::snapshot(const Preset& preset, const QSize& pixels) {
    if (!m_state->renderer)
        return {};
    m_state->makeCurrent();
    const StagePtr& stage = m_state->document.stage();
    const auto bytes = m_state->renderer->snapshot(
        stage, viewOf(preset.camera, {pixels.width(), pixels.height()}, stage->bounds), {.section = preset.section});
    return QImage(bytes.data(), pixels.width(), pixels.height(), QImage::Format_RGBA8888).copy();
}

bool Viewport::atRest() const {
    return m_state->exact;
}

bool Viewport::event(QEvent* event) {
    State& state = *m_state;
    const auto taker = [&](const auto& ask) -> ViewportLayer* {
        const auto found = std::find_if(state.layers.rbegin(), state.layers.rend(), ask);
        return found == state.layers.rend() ? nullptr : *found;
    };
    if (event->type() == QEvent::Resize) {
        state.setGeometry(rect());
        state.overlay->setGeometry(rect());
        state.viewpoint.m_paneSize = {width(), height()};
    } else if (event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        if (state.dragged)
            std::exchange(state.dragged, nullptr)->cancel();
        else
            taker([](ViewportLayer* layer) { return layer->escape(); });
    } else if (const auto* mouse = dynamic_cast<QMouseEvent*>(event)) {
        const PaneView pane = activePane();
        const Pointer pointer{{mouse->position().x(), mouse->position().y()}, mouse->modifiers()};
        if (mouse->isBeginEvent()) {
            state.moved = false;
            if (mouse->button() == Qt::LeftButton)
                state.dragged = taker([&](ViewportLayer* layer) { return layer->press(pane, pointer); });
            if (!state.dragged)
                state.last = pointer.pixel;
        } else if (mouse->isEndEvent()) {
            if (state.dragged)
                std::exchange(state.dragged, nullptr)->release(pane, pointer);
            else if (state.last && !state.moved)
                taker([&](ViewportLayer* layer) { return layer->click(pane, pointer); });
            state.last.reset();
            redraw();
        } else if (state.dragged) {
            state.dragged->drag(pane, pointer);
        } else if (state.last) {
            const glm::dvec2 step = pointer.pixel - *std::exchange(state.last, pointer.pixel);
            Camera camera = state.viewpoint.camera();
            if (auto* fps = std::get_if<Fps>(&camera.rig))
                look(*fps, step, {});
            else if (auto* rig = std::get_if<Orbit>(&camera.rig))
                orbit(*rig, glm::dvec3(rig->target), -step.x * 0.3, -step.y * 0.3, camera.worldUp);
            else
                pan(std::get<Ortho2d>(camera.rig), glm::dvec2(-step.x, step.y) * pane.view.metresPerPixel(1),
                    camera.worldUp);
            state.moved = true;
            state.viewpoint.setCamera(camera);
        } else {
            taker([&](ViewportLayer* layer) { return layer->hover(pane, pointer); });
        }
        return true;
    }
    return QWidget::event(event);
}

} // namespace sightline
