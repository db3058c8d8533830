#include "ui/viewpoint.h"

#include "core/camera/framing.h"
#include "core/document/document.h"
#include "core/geometry/picker.h"

namespace sightline {

struct Viewpoint::State {
    Document& document;
    Preset shot;
    Controls controls;
    PresetId piloted = 0;
    std::unique_ptr<Picker> picker;
};

Viewpoint::Viewpoint(Document& document) : m_state(new State{document}) {}
Viewpoint::~Viewpoint() = default;

const Camera& Viewpoint::camera() const {
    return m_state->shot.camera;
}
View Viewpoint::view() const {
    return viewOf(camera(), camera().size ? glm::dvec2(*camera().size) : m_paneSize, m_state->document.stage()->bounds);
}
Preset Viewpoint::capture() const {
    return {.camera = camera(),
            .section = section(),
            .hidden = hiddenNodes(m_state->document.scene().nodes),
            .tracks = tracked()};
}
glm::dvec3 Viewpoint::focus() const {
    const auto* orbit = std::get_if<Orbit>(&camera().rig);
    return orbit ? orbit->target : camera().pose().position + camera().pose().front() * 5.0;
}
void Viewpoint::setCamera(const Camera& camera, bool /*scrubbing*/) {
    m_state->shot.camera = withWorldUp(camera, m_state->document.scene().up);
    m_state->shot.id = 0;
    emit changed();
}
void Viewpoint::flyTo(const Camera& camera) {
    setCamera(camera);
}
void Viewpoint::recall(const Preset& preset, bool /*fly*/) {
    m_state->shot = preset;
    emit changed();
}
void Viewpoint::startWith(const std::optional<Preset>& start) {
    const Stage& stage = *m_state->document.stage();
    recall(start.value_or(Preset{.camera = overview(stage.bounds, stage.up, m_paneSize.x / m_paneSize.y)}));
}
void Viewpoint::setMode(Mode mode) {
    setCamera(withMode(camera(), mode, focus()));
}
std::optional<double> Viewpoint::section() const {
    return m_state->shot.section;
}
void Viewpoint::setSection(std::optional<double> section) {
    m_state->shot.section = section;
    emit changed();
}
NodeId Viewpoint::tracked() const {
    return m_state->shot.tracks;
}
void Viewpoint::track(NodeId node) {
    m_state->shot.tracks = node;
    emit changed();
}
PresetId Viewpoint::lookingThrough() const {
    return m_state->shot.id;
}
PresetId Viewpoint::piloted() const {
    return m_state->piloted;
}
void Viewpoint::pilot(PresetId preset) {
    m_state->piloted = preset;
    emit changed();
}
const Controls& Viewpoint::controls() const {
    return m_state->controls;
}
void Viewpoint::setControls(const Controls& controls) {
    m_state->controls = controls;
    emit changed();
}
const Picker& Viewpoint::picker() const {
    if (!m_state->picker)
        m_state->picker = std::make_unique<Picker>();
    if (m_state->picker->stage() != m_state->document.stage())
        m_state->picker->setStage(m_state->document.stage());
    return *m_state->picker;
}

} // namespace sightline
