#include "core/document/document.h"

#include "core/scene/edits.h"

#include <QUndoStack>

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace sightline {

/// The one undo command.
class Document::Swap : public QUndoCommand {
public:
    Swap(Document& document, const QString& name, Scene before, Scene after)
        : QUndoCommand(name), m_document(document), m_before(std::move(before)), m_after(std::move(after)) {}

    void undo() override { swapIn(m_before); }
    void redo() override { swapIn(m_after); }

private:
    void swapIn(const Scene& scene) {
        m_document.m_beforePreview.reset();
        m_document.show(scene);
    }

    Document& m_document;
    Scene m_before;
    Scene m_after;
};

Document::Document(QObject* parent) : QObject(parent), m_undoStack(new QUndoStack(this)) {}

Document::~Document() {
    m_undoStack->disconnect();
}

const RenderScenePtr& Document::renderScene() const {
    if (!m_renderScene)
        m_renderScene = flatten(m_scene, m_isolated);
    return m_renderScene;
}

const Hierarchy& Document::hierarchy() const {
    if (!m_hierarchy)
        m_hierarchy.emplace(m_scene.nodes);
    return *m_hierarchy;
}

void Document::reset(Scene scene) {
    ++m_resetCount;
    m_beforePreview.reset();
    m_isolated.clear();
    select({});
    m_undoStack->clear();
    m_undoStack->setClean(); // Clearing an empty stack does nothing.
    show(std::move(scene), true);
}

void Document::edit(const QString& name, const Edit& edit) {
    Scene after = m_scene;
    edit(after);
    followNodes(after, m_scene);
    Scene before = std::exchange(m_beforePreview, std::nullopt).value_or(m_scene);
    if (after == before)
        show(std::move(before));
    else
        m_undoStack->push(new Swap(*this, name, std::move(before), std::move(after)));
}

void Document::preview(const Edit& edit) {
    Scene after = m_beforePreview.value_or(m_scene);
    edit(after);
    if (!m_beforePreview)
        m_beforePreview = m_scene;
    followNodes(after, *m_beforePreview);
    show(std::move(after));
}

void Document::commitPreview(const QString& name) {
    edit(name, [](Scene&) {});
}

void Document::cancelPreview() {
    if (auto before = std::exchange(m_beforePreview, std::nullopt))
        show(*std::move(before));
}

void Document::select(Selection selection) {
    std::erase_if(selection.nodes, [this](NodeId id) { return !m_scene.nodes.find(id); });
    if (!selection.presets.empty()) {
        std::unordered_set<PresetId> existing;
        for (const Preset& preset : m_scene.cameras.presets())
            existing.insert(preset.id);
        std::erase_if(selection.presets, [&](PresetId id) { return !existing.contains(id); });
    }
    if (selection == m_selection)
        return;
    m_selection = std::move(selection);
    emit selectionChanged();
}

void Document::isolate(std::vector<NodeId> nodes) {
    m_isolated = std::move(nodes);
    m_renderScene.reset();
    emit renderSceneChanged();
}

/// What is added during isolation would otherwise be invisible.
void Document::isolateNewNodes(const Change& change) {
    if (m_isolated.empty())
        return;
    for (const NodeId id : change.nodes)
        if (!change.before.nodes.find(id))
            m_isolated.push_back(id);
}

void Document::show(Scene scene, bool reset) {
    Change change{.before = std::exchange(m_scene, std::move(scene)), .reset = reset};
    const bool upChanged = reset || m_scene.up != change.before.up;
    change.nodes = m_scene.nodes.differencesFrom(change.before.nodes);
    change.cameras = upChanged || m_scene.cameras != change.before.cameras;
    const bool reflatten = upChanged || !change.nodes.empty();
    const bool restyled =
        m_scene.renderSettings != change.before.renderSettings || m_scene.environment != change.before.environment;
    if (!reflatten && !change.cameras && !restyled)
        return;
    if (reflatten) {
        m_renderScene.reset();
        std::erase_if(m_isolated, [this](NodeId id) { return !m_scene.nodes.find(id); });
    }
    change.tree = reset || std::ranges::any_of(change.nodes, [&](NodeId id) {
                      const Node* was = change.before.nodes.find(id);
                      const Node* is = m_scene.nodes.find(id);
                      return !was || !is || was->parent != is->parent;
                  });
    if (change.tree)
        m_hierarchy.reset();
    isolateNewNodes(change);

    // Whoever hears of the change must find a selection that exists, and hears of that second.
    const Selection selected = m_selection;
    {
        const QSignalBlocker quiet(this);
        select(selected);
    }
    emit changed(change);
    if (reflatten)
        emit renderSceneChanged();
    if (m_selection != selected)
        emit selectionChanged();
}

} // namespace sightline
