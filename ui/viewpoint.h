#pragma once

#include "core/camera/view.h"
#include "core/navigation/controls.h"
#include "core/scene/preset.h"

#include <QObject>

namespace sightline {

class Document;
class Picker;

/// Where the user is looking from: the active pane's camera, for panels and tools to read and change.
/// Nothing here is an edit to the document, except while a preset is piloted.
class Viewpoint : public QObject {
    Q_OBJECT
public:
    explicit Viewpoint(Document& document);
    ~Viewpoint() override;

    /// As drawn now, so during a flight it is on its way. Its worldUp is always the scene's.
    const Camera& camera() const;
    /// The picture that the camera makes: of its own size if it has one, else of the pane's in logical pixels.
    View view() const;
    /// The current view as a nameless preset, with its section, its tracked object and what is hidden.
    /// During a flight it is the destination.
    Preset capture() const;
    /// The orbit target, else the surface in the middle of the picture, else a point at the scene's depth.
    glm::dvec3 focus() const;

    /// At once, as from a panel or a playing path. While `scrubbing`, a piloted preset is only previewed.
    void setCamera(const Camera& camera, bool scrubbing = false);
    /// With a short eased flight, which history remembers.
    void flyTo(const Camera& camera);
    /// Takes the preset's camera, section, tracked object and visibility.
    void recall(const Preset& preset, bool fly = true);
    /// For a scene that was just opened: forgets history, scales the speed, and shows `start` or else everything.
    void startWith(const std::optional<Preset>& start);
    /// Keeps the picture as far as the mode allows. Coming back without having moved restores the earlier view.
    void setMode(Mode mode);

    std::optional<double> section() const;
    void setSection(std::optional<double> section);

    /// The object that the orbit camera keeps aiming at, or zero.
    NodeId tracked() const;
    void track(NodeId node);

    /// The preset that was recalled and not yet moved away from, or is piloted; else zero.
    PresetId lookingThrough() const;
    /// While a preset is piloted, each gesture edits it as one undo step. Zero stops.
    PresetId piloted() const;
    void pilot(PresetId preset);

    /// Remembered between runs, but for the speed.
    const Controls& controls() const;
    void setControls(const Controls& controls);

    /// Always for the document's current stage.
    const Picker& picker() const;

signals:
    /// Anything that the functions above return.
    void changed();

private:
    friend class Viewport;
    struct State;
    std::unique_ptr<State> m_state;
    glm::dvec2 m_paneSize{1280, 720};
};

} // namespace sightline
