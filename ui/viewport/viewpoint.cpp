#include "ui/viewport/viewpoint.h"

#include "core/camera/framing.h"
#include "core/document/document.h"
#include "core/navigation/anchor.h"
#include "core/navigation/moves.h"
#include "core/navigation/robust_bounds.h"
#include "ui/viewport/saved_controls.h"

#include <QScopedValueRollback>

#include <algorithm>
#include <cmath>

namespace sightline {
namespace {

Vantage vantageOfPreset(const Preset& preset) {
    const Mode mode = preset.camera.mode();
    return {preset.camera, mode == Mode::Ortho2d ? preset.section : std::nullopt,
            mode == Mode::Orbit ? preset.tracks : 0, preset.id};
}

bool presetIsVantage(const Preset& preset, Vantage vantage) {
    vantage.preset = preset.id;
    return vantage == vantageOfPreset(preset);
}

void showObjectsOf(const Preset& preset, Document& document) {
    if (preset.hidden)
        document.edit(Viewpoint::tr("Show Objects of Preset"), [&](Scene& scene) { applyVisibility(scene, preset); });
}

/// To two significant digits.
double speedForScene(const Box& scene) {
    const double speed = FpsControls{}.speed * sceneScale(scene);
    const double digits = std::pow(10, 1 - std::floor(std::log10(speed)));
    return std::round(speed * digits) / digits;
}

} // namespace

Viewpoint::Viewpoint(Document& document)
    : m_document(document),
      m_surroundings{[&document] { return document.renderScene()->bounds; },
                     [this]() -> const Picker& { return picker(); }, loadControls(), [this] { return robustBounds(); }},
      m_panes{Navigator(m_surroundings), Navigator(m_surroundings), Navigator(m_surroundings),
              Navigator(m_surroundings)} {
    m_clock.start();
    m_ticker.setTimerType(Qt::PreciseTimer);
    m_ticker.setInterval(5); // Drawing holds it back to the display's rate.
    connect(&m_ticker, &QTimer::timeout, this, &Viewpoint::tick);
    connect(&document, &Document::renderSceneChanged, this, [this] { m_robustBounds.reset(); });
    connect(&document, &Document::changed, this, [this] { m_robustBounds.reset(); });
    connect(&document, &Document::changed, this, &Viewpoint::follow);

    // Search trees are started once edits pause, so that they are there by the first click.
    auto* pause = new QTimer(this);
    pause->setSingleShot(true);
    pause->setInterval(200);
    connect(&document, &Document::renderSceneChanged, pause, qOverload<>(&QTimer::start));
    connect(pause, &QTimer::timeout, this, [this] { picker().catchUp(); });
}

const Camera& Viewpoint::camera() const {
    return active().camera();
}

Projection Viewpoint::view() const {
    return projectionOf(camera(), camera().size ? glm::dvec2(*camera().size) : active().size(),
                        m_surroundings.bounds());
}

Preset Viewpoint::capture() const {
    return {.camera = destination(),
            .section = section(),
            .hidden = hiddenNodes(m_document.scene().nodes),
            .tracks = tracked()};
}

glm::dvec3 Viewpoint::focus() const {
    return active().focus();
}

void Viewpoint::setCamera(const Camera& camera, bool scrubbing) {
    m_scrubbing = scrubbing;
    navigate([&](Navigator& pane) {
        pane.jumpTo(pane.vantageWith(camera));
        writePiloted(!scrubbing);
    });
}

void Viewpoint::flyTo(const Camera& camera) {
    navigate([&](Navigator& pane) { pane.flyTo(pane.vantageWith(camera)); });
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): a copy, since the edits below may move the document's own.
void Viewpoint::recall(Preset wanted, bool fly) {
    if (m_active == m_pilotedPane && wanted.id != m_piloted)
        pilot(0);
    showObjectsOf(wanted, m_document);
    navigate(
        [&](Navigator& pane) { fly ? pane.flyTo(vantageOfPreset(wanted)) : pane.jumpTo(vantageOfPreset(wanted)); });
}

void Viewpoint::startWith(const std::optional<Preset>& start) {
    const glm::dvec3 up = m_document.scene().up;
    const Box bounds = robustBounds();
    m_piloted = 0;
    m_active = 0;
    m_surroundings.controls.fps.speed = speedForScene(bounds);
    m_surroundings.controls.walk &= start.has_value(); // From an overview, the first step would be a fall.
    if (start)
        showObjectsOf(*start, m_document);

    Vantage vantage =
        start ? vantageOfPreset(*start) : Vantage{overview(bounds, up, active().size().x / active().size().y)};
    vantage.camera = withWorldUp(vantage.camera, up);
    m_panes[0].reset(vantage);
    m_sidePanesPlaced = false;
    placeSidePanes();
    publish();
}

void Viewpoint::setMode(Mode mode) {
    navigate([&](Navigator& pane) { pane.setMode(mode); });
}

std::optional<double> Viewpoint::section() const {
    return active().goal().section;
}

void Viewpoint::setSection(std::optional<double> section) {
    if (section != this->section())
        navigate([&](Navigator& pane) { pane.jumpTo({destination(), section, tracked()}); });
}

NodeId Viewpoint::tracked() const {
    return active().goal().tracks;
}

void Viewpoint::track(NodeId node) {
    if (node == tracked())
        return;
    navigate([&](Navigator& pane) {
        if (node != 0)
            pane.setMode(Mode::Orbit);
        pane.flyTo(reconciled({destination(), section(), node}, {.nodes = {node}}));
    });
}

PresetId Viewpoint::lookingThrough() const {
    return m_piloted != 0 && m_active == m_pilotedPane ? m_piloted : active().goal().preset;
}

PresetId Viewpoint::piloted() const {
    return m_piloted;
}

void Viewpoint::pilot(PresetId preset) {
    if (preset == m_piloted)
        return;
    writePiloted(true);
    m_piloted = 0;
    if (const Preset* found = m_document.scene().cameras.find(preset)) {
        recall(*found);
        m_piloted = preset;
        m_pilotedPane = m_active;
    }
    publish();
}

const Controls& Viewpoint::controls() const {
    return m_surroundings.controls;
}

void Viewpoint::setControls(const Controls& controls) {
    if (controls == m_surroundings.controls)
        return;
    navigate([&](Navigator& pane) {
        const Controls before = std::exchange(m_surroundings.controls, controls);
        saveControls(controls, before);
        if (controls.walk && !before.walk)
            pane.alight();
    });
}

const Box& Viewpoint::robustBounds() const {
    if (!m_robustBounds)
        m_robustBounds = robustBoundsOf(*m_document.renderScene(), m_document.scene().cameras.presets());
    return *m_robustBounds;
}

const Picker& Viewpoint::picker() const {
    if (m_picker.renderScene() != m_document.renderScene())
        m_picker.setRenderScene(m_document.renderScene());
    return m_picker;
}

void Viewpoint::setLayout(Layout layout) {
    if (layout == m_layout)
        return;
    if (layout == Layout::Single) {
        activate(0);
        if (m_pilotedPane != 0)
            pilot(0);
    } else if (m_layout == Layout::Single && m_piloted == 0 && destination().mode() == Mode::Ortho2d) {
        m_panes[0].setMode(Mode::Orbit);
    }
    m_layout = layout;
    placeSidePanes();
    publish();
}

void Viewpoint::placeSidePanes() {
    if (m_sidePanesPlaced || m_layout == Layout::Single)
        return;
    m_sidePanesPlaced = true;
    const double aspect = m_panes[0].size().x / m_panes[0].size().y;
    int index = 1;
    for (const Plane plane : {Plane::Top, Plane::Front, Plane::Right}) {
        const Camera flat{.rig = Ortho2d{plane}, .worldUp = m_document.scene().up};
        m_panes[index++].reset({framed(flat, robustBounds(), aspect)});
    }
}

void Viewpoint::activate(int index) {
    if (index == m_active)
        return;
    navigate([&](Navigator& pane) {
        pane.hold({});
        pane.endDrag();
        m_active = index;
    });
}

void Viewpoint::resizePane(int index, const glm::dvec2& size) {
    m_panes[index].resize(size);
    emit changed();
}

void Viewpoint::navigate(const std::function<void(Navigator&)>& input) {
    passTime();
    Navigator& pane = m_panes[m_active];
    input(pane);
    // A vantage out of history may name a preset that has changed since, or an object that is gone.
    if (const Vantage vantage = reconciled(pane.goal(), {}); vantage != pane.goal())
        pane.amend(vantage);
    publish();
}

void Viewpoint::passTime() {
    constexpr double longestStep = 0.5; // After a stall, the camera does not shoot off.
    const double seconds = std::min(static_cast<double>(m_clock.nsecsElapsed()) * 1e-9, longestStep);
    m_clock.restart();
    for (Navigator& pane : m_panes)
        if (pane.animating())
            pane.advance(seconds);
}

void Viewpoint::tick() {
    const auto shown = [this] {
        return std::array{m_panes[0].camera(), m_panes[1].camera(), m_panes[2].camera(), m_panes[3].camera()};
    };
    const auto before = shown();
    passTime();
    if (shown() != before || std::ranges::none_of(m_panes, &Navigator::animating))
        publish();
}

void Viewpoint::publish() {
    if (destination().mode() == Mode::Fps) {
        double& widest = m_surroundings.controls.fps.zoomRange.y;
        widest = std::max(widest, destination().lens.fov);
    }
    writePiloted(!m_scrubbing && !m_panes[m_pilotedPane].busy());
    if (std::ranges::none_of(m_panes, &Navigator::animating)) {
        m_ticker.stop();
    } else if (!m_ticker.isActive()) {
        m_clock.restart();
        m_ticker.start();
    }
    emit changed();
}

void Viewpoint::writePiloted(bool over) {
    const Preset* preset = m_piloted != 0 ? m_document.scene().cameras.find(m_piloted) : nullptr;
    if (!preset || m_writing)
        return;
    const QScopedValueRollback writing(m_writing, true);
    if (const Vantage& goal = m_panes[m_pilotedPane].goal(); !presetIsVantage(*preset, goal)) {
        m_previewing = true;
        m_document.preview([&](Scene& scene) {
            Preset& edited = scene.cameras.edit(m_piloted);
            edited.camera = goal.camera;
            edited.section = goal.section;
            edited.tracks = goal.tracks;
        });
    }
    if (over && std::exchange(m_previewing, false))
        m_document.commitPreview(tr("Pilot Camera"));
}

void Viewpoint::follow(const Change& change) {
    if (m_writing)
        return;
    m_previewing = false;
    const PresetId wasPiloted = m_piloted;
    const Preset* piloted = m_piloted != 0 && !change.reset ? m_document.scene().cameras.find(m_piloted) : nullptr;
    if (!piloted)
        m_piloted = 0;

    bool touched = m_piloted != wasPiloted;
    for (Navigator& pane : m_panes) {
        const bool flown = piloted && &pane == &m_panes[m_pilotedPane];
        const Vantage vantage = flown ? vantageOfPreset(*piloted) : reconciled(pane.goal(), change);
        if (vantage != pane.goal()) {
            pane.amend(vantage);
            touched = true;
        }
    }
    if (touched)
        emit changed();
}

Vantage Viewpoint::reconciled(Vantage vantage, const Change& change) const {
    const Scene& scene = m_document.scene();
    vantage.camera = withWorldUp(vantage.camera, scene.up);
    if (vantage.camera.mode() != Mode::Ortho2d)
        vantage.section.reset();
    if (change.reset || !scene.nodes.find(vantage.tracks))
        vantage.tracks = 0;
    if (vantage.tracks != 0 && !change.nodes.empty())
        vantage.camera =
            aimedAt(vantage.camera, boundsOf(scene.nodes, m_document.hierarchy(), {&vantage.tracks, 1}).center());
    const Preset* preset = vantage.preset != 0 && !change.reset ? scene.cameras.find(vantage.preset) : nullptr;
    if (!preset || !presetIsVantage(*preset, vantage))
        vantage.preset = 0;
    return vantage;
}

} // namespace sightline
