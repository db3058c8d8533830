#pragma once

#include "core/scene/render_scene.h"
#include "core/scene/scene.h"
#include "core/scene/visibility.h"

#include <QObject>

#include <functional>

class QUndoStack;

namespace sightline {

class Transaction;

/// What one change to the scene touched.
struct Change {
    Scene before;
    std::vector<NodeId> nodes; ///< Added, removed or changed, in order of id.
    bool tree = false;         ///< Nodes came, went or got another parent.
    bool cameras = false;      ///< Presets, paths or the world's up.
    bool reset = false;        ///< Another scene altogether.
};

/// Both lists hold only what exists, in the order of selecting.
struct Selection {
    std::vector<NodeId> nodes;
    std::vector<PresetId> presets;

    bool empty() const { return nodes.empty() && presets.empty(); }
    bool operator==(const Selection&) const = default;
};

/// The open scene with its selection and history. Every edit is a function on a Scene, and undo swaps whole scenes.
class Document : public QObject {
    Q_OBJECT
public:
    using Edit = std::function<void(Scene&)>;

    explicit Document(QObject* parent = nullptr);
    ~Document() override;

    /// With the gestures that are under way.
    const Scene& scene() const { return m_scene; }
    /// Without them: the scene that history knows, and that an edit starts from.
    const Scene& committed() const { return m_committed; }
    /// Whether a Transaction is open.
    bool inGesture() const { return !m_gestures.empty(); }
    /// The same pointer until something visible changes.
    const RenderScenePtr& renderScene() const;
    const Hierarchy& hierarchy() const;

    /// Starts afresh, with no history and nothing unsaved.
    void reset(Scene scene);
    /// Tells the open scene from those before it.
    int resetCount() const { return m_resetCount; }

    /// One undo step, unless nothing changes. If `edit` throws, nothing changes. Presets that track an object follow
    /// it.
    void edit(const QString& name, const Edit& edit);
    /// An edit that returns what it added. That is selected, unless a gesture is at work on the selection.
    Selection add(const QString& name, const std::function<Selection(Scene&)>& edit);

    QUndoStack& undoStack() const { return *m_undoStack; }
    /// The oldest steps are forgotten once history alone keeps more than this many bytes alive. The newest never is.
    void setUndoBudget(size_t bytes) { m_undoBudget = bytes; }

    const Selection& selection() const { return m_selection; }
    void select(Selection selection);

    /// What the view shows, which is outside history. It follows edits that add, hide or show nodes.
    const Visibility& visibility() const { return m_visibility; }
    void isolate(std::vector<NodeId> nodes);
    /// Hides exactly these nodes, as a preset does. None: those that the scene itself hides.
    void hideInView(std::optional<std::vector<NodeId>> nodes);
    /// Whether the node's own eye is shut in the view, and whether that of a node above it is too.
    bool isHidden(NodeId id) const;
    bool isOrInheritsHidden(NodeId id) const;
    /// Shuts or opens eyes in the view, and as an edit in the scene.
    void setHidden(const QString& name, std::span<const NodeId> ids, bool hidden);

    /// The view takes the preset's own render settings and environment, and follows edits to them. If no preset of the
    /// scene has these, each lasts until the scene's is edited.
    void styleInView(const Preset& preset);
    /// The preset, with whichever of those two the view has taken.
    Preset withViewStyle(Preset preset) const;
    const RenderSettings& renderSettingsInView() const {
        return m_viewSettings ? *m_viewSettings : m_scene.renderSettings;
    }
    const Environment& environmentInView() const {
        return m_viewEnvironment ? *m_viewEnvironment : m_scene.environment;
    }
    /// The preset that the view follows so, whether or not it has either of its own. May be null.
    const Preset* stylePreset() const;
    /// An edit of what the view shows: that preset's own, or else the scene's. The view drops a style that is
    /// neither.
    Edit inViewStyle(std::function<void(RenderSettings&)> edit);
    Edit inViewStyle(std::function<void(Environment&)> edit);

signals:
    void changed(const sightline::Change& change);
    /// Follows any change that makes renderScene() another.
    void renderSceneChanged();
    void selectionChanged();
    void viewStyleChanged();

private:
    friend class Transaction;
    class Swap;

    static void apply(const Edit& edit, Scene& scene);
    /// The committed scene with every open transaction but one.
    Scene withGestures(const Transaction* except = nullptr) const;
    void record(const QString& name, const Scene& after);
    void makeRoomInHistory(size_t bytes);
    /// Rolls back all gestures.
    void revertTo(Scene scene, bool reset = false);
    const Preset* settleViewStyle();
    void followInView(const Change& change);
    void reflatten();
    void show(Scene scene, bool reset = false);

    Scene m_scene;
    Scene m_committed;
    std::vector<Transaction*> m_gestures;
    int m_resetCount = 0;
    Selection m_selection;
    Visibility m_visibility; ///< Its hidden nodes are in order of id.
    PresetId m_stylePreset = 0;
    std::optional<RenderSettings> m_viewSettings;
    std::optional<Environment> m_viewEnvironment;
    QUndoStack* m_undoStack;
    size_t m_undoBudget = size_t{512} << 20;
    mutable RenderScenePtr m_renderScene;
    mutable std::optional<Hierarchy> m_hierarchy;
};

} // namespace sightline
