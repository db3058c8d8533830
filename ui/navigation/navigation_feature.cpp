#include "core/camera/framing.h"
#include "core/document/document.h"
#include "core/navigation/moves.h"
#include "core/scene/mounts.h"
#include "ui/features.h"
#include "ui/navigation/display.h"
#include "ui/navigation/gauges.h"
#include "ui/navigation/pane_bars.h"
#include "ui/navigation/view_cube.h"
#include "ui/shell/actions.h"
#include "ui/shell/editor.h"
#include "ui/viewport/look_pointer.h"
#include "ui/viewport/viewpoint.h"
#include "ui/viewport/viewport.h"
#include "ui/widgets/messages.h"

#include <QAction>
#include <QMainWindow>

namespace sightline {
namespace {

/// The View and Camera menus' commands for getting about.
class NavigationActions : public QObject {
public:
    explicit NavigationActions(const Editor& editor) : QObject(&editor.window), m_editor(editor) {
        addModes();
        addWaysOfMoving();
        addTracking();
        addFraming();
        addAxisViews();
        addHistory();
        addPanes();
    }

private:
    /// Runs `refresh` now, and whenever the viewpoint changes.
    void keep(const std::function<void()>& refresh) {
        connect(&m_viewpoint, &Viewpoint::changed, this, refresh);
        refresh();
    }

    /// A toggle that shows some state of the viewpoint. `set` is only called when the user asks for another.
    QAction* addState(const ActionSpec& spec, const std::function<bool()>& get, const std::function<void(bool)>& set) {
        QAction* action = m_editor.actions.addToggle(spec, get(), [get, set](bool on) {
            if (on != get())
                set(on);
        });
        keep([action, get] { action->setChecked(get()); });
        return action;
    }

    void addControl(const ActionSpec& spec, bool Controls::* flag) {
        const auto set = [this, flag](bool on) {
            Controls controls = m_viewpoint.controls();
            controls.*flag = on;
            m_viewpoint.setControls(controls);
        };
        addState(spec, [this, flag] { return m_viewpoint.controls().*flag; }, set);
    }

    void addMode(Mode mode, const ActionSpec& spec) {
        const auto set = [this, mode](bool on) {
            if (on)
                m_viewpoint.setMode(mode);
        };
        addState(spec, [this, mode] { return m_viewpoint.destination().mode() == mode; }, set);
    }

    void addModes() {
        addMode(Mode::Fps, {"camera.fps",
                            tr("FPS"),
                            tr("Look around and fly or walk, in the first person."),
                            "Camera",
                            100,
                            "mode-fps",
                            {Qt::Key_F5},
                            "mode"});
        addMode(Mode::Orbit, {"camera.orbit",
                              tr("Orbit"),
                              tr("Turn about whatever is under the pointer."),
                              "Camera",
                              110,
                              "mode-orbit",
                              {Qt::Key_F6},
                              "mode"});
        addMode(Mode::Ortho2d, {"camera.ortho2d",
                                tr("2D"),
                                tr("See plans and elevations, to scale."),
                                "Camera",
                                120,
                                "mode-2d",
                                {Qt::Key_F7},
                                "mode"});
        addState(
            {"camera.orthographic",
             tr("Orthographic"),
             tr("Orbit without perspective, at any angle."),
             "Camera",
             130,
             {},
             {Qt::KeypadModifier | Qt::Key_5}},
            [this] { return m_viewpoint.destination().orthographicHeight().has_value(); },
            [this](bool on) { setOrthographic(on); });
    }

    void setOrthographic(bool on) {
        m_viewpoint.setMode(Mode::Orbit);
        Camera camera = m_viewpoint.destination();
        std::get<Orbit>(camera.rig).orthographic = on;
        m_viewpoint.setCamera(camera);
    }

    void addWaysOfMoving() {
        const auto walking = [this] {
            return m_viewpoint.controls().walk && m_viewpoint.destination().mode() == Mode::Fps;
        };
        addState({"camera.walk",
                  tr("Walk"),
                  tr("Go on foot, with gravity, stairs and walls. Click a floor to go there."),
                  "Camera",
                  200,
                  "walk",
                  {Qt::Key_F8}},
                 walking, [this](bool on) { setWalking(on); });
        addControl({"camera.collide", tr("Collide in Flight"),
                    tr("Slide along surfaces instead of flying through them."), "Camera", 210},
                   &Controls::collide);
        addControl({"camera.smoothing", tr("Smooth Motion"), tr("Ease the keys, the wheel and flights between views."),
                    "Camera", 220},
                   &Controls::smoothing);
        addCapture();
        m_editor.actions.add({"camera.level",
                              tr("Level Horizon"),
                              tr("Take away roll or rotation."),
                              "Camera",
                              240,
                              {},
                              {Qt::ALT | Qt::Key_Z}},
                             [this] { m_viewpoint.flyTo(levelled(m_viewpoint.destination())); });
    }

    void setWalking(bool on) {
        Controls controls = m_viewpoint.controls();
        if (std::exchange(controls.walk, on) == on) // It was on already, but in another mode.
            m_viewpoint.navigate(&Navigator::alight);
        m_viewpoint.setControls(controls);
    }

    void addCapture() {
        ActionSpec spec{"camera.capture",
                        tr("Capture Mouse"),
                        tr("Look around with no button held. Esc frees the mouse."),
                        "Camera",
                        230,
                        {},
                        {Qt::Key_QuoteLeft}};
        if (const QString obstacle = whyMouseCannotBeCaptured(); !obstacle.isEmpty()) {
            spec.text = tr("Capture Mouse (Not on Wayland)");
            spec.tip = obstacle;
            m_editor.actions.add(spec, [this, obstacle] { m_editor.messages.note(obstacle); });
            return;
        }
        Viewport& viewport = m_editor.viewport;
        QAction* action = m_editor.actions.addToggle(spec, false, [&viewport](bool on) { viewport.setCaptured(on); });
        connect(&viewport, &Viewport::capturedChanged, action, &QAction::setChecked);
    }

    void addTracking() {
        const auto selected = [&document = m_editor.document] {
            return document.selection().nodes.size() == 1 ? document.selection().nodes.front() : NodeId{0};
        };
        QAction* action = addState(
            {"camera.track", tr("Track Selection"),
             tr("Orbit the one selected object, and keep aiming at it as either moves. A preset remembers it."),
             "Camera", 250},
            [this] { return m_viewpoint.tracked() != 0; },
            [this, selected](bool on) { m_viewpoint.track(on ? selected() : 0); });
        const auto enable = [this, action, selected] {
            action->setEnabled(m_viewpoint.tracked() != 0 || selected() != 0);
        };
        keep(enable);
        connect(&m_editor.document, &Document::selectionChanged, this, enable);
    }

    void addFraming() {
        m_editor.actions.add({"view.frameSelection",
                              tr("Frame Selection"),
                              tr("Fill the picture with what is selected, or else with everything."),
                              "View",
                              100,
                              {},
                              {Qt::Key_F}},
                             [this] { frame(selectionBounds()); });
        m_editor.actions.add({"view.frameAll",
                              tr("Frame Everything"),
                              tr("Fill the picture with the whole scene."),
                              "View",
                              110,
                              {},
                              {Qt::Key_Home}},
                             [this] { frame({}); });
    }

    Box selectionBounds() const {
        const Document& document = m_editor.document;
        const Selection& selection = document.selection();
        Box box = boundsWithCameras(document.scene(), selection.nodes, selection.presets);
        if (!box.empty() && box.diagonal() == 0) { // A light or a camera is shown with its surroundings.
            const double reach = m_viewpoint.robustBounds().diagonal() / 30;
            box = {box.min - reach, box.max + reach};
        }
        return box;
    }

    /// An empty box stands for everything.
    void frame(Box box) {
        if (box.empty())
            box = m_viewpoint.robustBounds();
        if (box.empty())
            box = {glm::dvec3(-2), glm::dvec3(2)};
        const Camera& camera = m_viewpoint.destination();
        m_viewpoint.flyTo(framed(camera, box, pictureFrameOf(camera, m_viewpoint.active().size()).aspect()));
    }

    void addAxisViews() {
        const QStringList names{tr("Front"), tr("Back"), tr("Right"), tr("Left"), tr("Top"), tr("Bottom")};
        const std::array keys{Qt::Key_1, Qt::Key_3, Qt::Key_7};
        for (int index = 0; index < names.size(); ++index) {
            const Qt::KeyboardModifiers opposite = index % 2 == 1 ? Qt::ControlModifier : Qt::NoModifier;
            const glm::dvec3 side = rotationOf(anglesOf(static_cast<Plane>(index)), yUp)[2];
            m_editor.actions.add({.id = "view.from" + names[index],
                                  .text = tr("%1 View").arg(names[index]),
                                  .tip = tr("Look at the same place from the %1.").arg(names[index].toLower()),
                                  .menu = "View/Axis Views",
                                  .order = 200 + index,
                                  .shortcuts = {QKeyCombination(opposite | Qt::KeypadModifier, keys[index / 2])}},
                                 [this, side] { viewFromSide(m_viewpoint, side); });
        }
    }

    void addHistory() {
        const auto add = [this](int steps, const ActionSpec& spec) {
            QAction* action = m_editor.actions.add(
                spec, [this, steps] { m_viewpoint.navigate([steps](Navigator& pane) { pane.go(steps); }); });
            keep([this, action, steps] { action->setEnabled(m_viewpoint.active().canGo(steps)); });
        };
        add(-1, {"view.back",
                 tr("Previous View"),
                 tr("Go back to where the camera was before."),
                 "View",
                 210,
                 "view-back",
                 {Qt::ALT | Qt::Key_Left}});
        add(1, {"view.forward",
                tr("Next View"),
                tr("Go forward again."),
                "View",
                220,
                "view-forward",
                {Qt::ALT | Qt::Key_Right}});
    }

    void addPanes() {
        using enum Viewpoint::Layout;
        addState(
            {"view.quad",
             tr("Quad View"),
             tr("Show top, front and side views beside the perspective one."),
             "View",
             300,
             "quad",
             {Qt::CTRL | Qt::ALT | Qt::Key_Q}},
            [this] { return m_viewpoint.layout() != Single; },
            [this](bool on) { m_viewpoint.setLayout(on ? Quad : Single); });
        QAction* maximise = addState(
            {"view.maximise",
             tr("Maximise Pane"),
             tr("Let the active pane fill the viewport."),
             "View",
             310,
             "maximise-pane",
             {Qt::CTRL | Qt::Key_Space}},
            [this] { return m_viewpoint.layout() == Maximised; },
            [this](bool on) { m_viewpoint.setLayout(on ? Maximised : Quad); });
        keep([this, maximise] { maximise->setEnabled(m_viewpoint.layout() != Single); });
        addState(
            {"view.section", tr("Section Cut"),
             tr("Cut away what is nearest in a 2D view. From any other, this shows the floor plan."), "View", 320,
             "section"},
            [this] { return m_viewpoint.section().has_value(); },
            [this](bool on) { on ? m_viewpoint.navigate(&Navigator::cut) : m_viewpoint.setSection({}); });
    }

    Editor m_editor;
    Viewpoint& m_viewpoint = m_editor.viewpoint;
};

} // namespace

void installNavigation(const Editor& editor) {
    installDisplay(editor);
    editor.viewport.addOverlay(new Gauges(editor.viewpoint));
    editor.viewport.addOverlay(new ViewCube(editor.viewport, editor.viewpoint));
    installPaneBars(editor);
    new NavigationActions(editor);
}

} // namespace sightline
