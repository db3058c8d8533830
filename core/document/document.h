#pragma once

#include "core/scene/render_scene.h"
#include "core/scene/scene.h"

#include <QObject>

#include <functional>

class QUndoStack;

namespace sightline {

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

    const Scene& scene() const { return m_scene; }
    /// The same pointer until something visible changes.
    const RenderScenePtr& renderScene() const;
    const Hierarchy& hierarchy() const;

    /// Starts afresh, with no history and nothing unsaved.
    void reset(Scene scene);
    /// Tells the open scene from those before it.
    int resetCount() const { return m_resetCount; }

    /// One undo step, unless nothing changes. If `edit` throws, nothing changes. Ends a preview, in the same step.
    /// Presets that track an object follow it, here and in previews.
    void edit(const QString& name, const Edit& edit);
    /// Shows `edit` applied to the scene as it was before the first preview: the moments of a drag.
    void preview(const Edit& edit);
    /// Makes the previewed state one undo step.
    void commitPreview(const QString& name);
    void cancelPreview();

    QUndoStack& undoStack() const { return *m_undoStack; }

    const Selection& selection() const { return m_selection; }
    void select(Selection selection);

    /// While not empty, only these nodes are shown. New nodes join them. Neither saved nor undone.
    const std::vector<NodeId>& isolated() const { return m_isolated; }
    void isolate(std::vector<NodeId> nodes);

signals:
    void changed(const sightline::Change& change);
    /// Follows any change that makes renderScene() another.
    void renderSceneChanged();
    void selectionChanged();

private:
    class Swap;

    void isolateNewNodes(const Change& change);
    void show(Scene scene, bool reset = false);

    Scene m_scene;
    int m_resetCount = 0;
    std::optional<Scene> m_beforePreview;
    Selection m_selection;
    std::vector<NodeId> m_isolated;
    QUndoStack* m_undoStack;
    mutable RenderScenePtr m_renderScene;
    mutable std::optional<Hierarchy> m_hierarchy;
};

} // namespace sightline
