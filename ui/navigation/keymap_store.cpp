#include "ui/navigation/keymap_store.h"

#include "ui/shell/actions.h"
#include "ui/viewport/viewport.h"

#include <QAction>
#include <QMenu>
#include <QSettings>

#include <algorithm>

namespace sightline {
namespace {

QString keymapSettingsKey(const QString& name, const QString& id) {
    return "keymaps/" + name.section(',', 0, 0) + (id.isEmpty() ? "" : '/' + id);
}

/// For the actions that `keymap` does not bind: their own shortcuts, less those that it has another use for.
QMap<QString, QStringList> shortcutsUnder(const Keymap& keymap, const Actions& actions) {
    QStringList taken;
    for (const Actions::Entry& entry : actions.all())
        taken << keymap.bindings.value(entry.spec.id);
    QMap<QString, QStringList> left;
    for (const Actions::Entry& entry : actions.all()) {
        if (keymap.bindings.contains(entry.spec.id))
            continue;
        QStringList& own = left[entry.spec.id];
        for (const QKeySequence& keys : entry.spec.shortcuts)
            if (!taken.contains(keys.toString()))
                own << keys.toString();
    }
    return left;
}

} // namespace

KeymapStore::KeymapStore(Actions& actions, Viewport& viewport, QObject* parent)
    : QObject(parent), m_actions(actions), m_viewport(viewport) {}

const Keymap& KeymapStore::keymap() const {
    return m_viewport.keymap();
}

QStringList KeymapStore::ids() const {
    QStringList ids;
    for (const ControlInfo& control : allControls())
        ids << control.id;
    for (const Actions::Entry& entry : m_actions.all())
        if (!entry.action->menu())
            ids << entry.spec.id;
    return ids;
}

QString KeymapStore::labelOf(const QString& id) const {
    for (const ControlInfo& control : allControls())
        if (id == control.id)
            return (isDragId(id) ? tr("Drag › %1") : tr("Hold › %1")).arg(tr(control.label));
    for (const Actions::Entry& entry : m_actions.all())
        if (id == entry.spec.id)
            return (entry.spec.menu.split('/', Qt::SkipEmptyParts) << entry.spec.text).join(" › ").remove("…");
    return id;
}

void KeymapStore::apply() {
    const QSettings settings;
    const auto chosen = std::ranges::find(builtInKeymaps(), settings.value("keymap").toString(), &Keymap::name);
    Keymap keymap = chosen == builtInKeymaps().end() ? builtInKeymaps().front() : *chosen;
    keymap.bindings.insert(shortcutsUnder(keymap, m_actions));
    for (auto&& [id, bindings] : keymap.bindings.asKeyValueRange())
        bindings = settings.value(keymapSettingsKey(keymap.name, id), bindings).toStringList();

    for (const Actions::Entry& entry : m_actions.all()) {
        QList<QKeySequence> shortcuts;
        for (const QString& binding : keymap.bindings[entry.spec.id])
            shortcuts << QKeySequence(binding, QKeySequence::PortableText);
        m_actions.setShortcuts(entry.spec.id, shortcuts);
    }
    m_viewport.setKeymap(keymap);
    emit changed();
}

void KeymapStore::choose(const QString& name) {
    if (name == keymap().name)
        return;
    QSettings().setValue("keymap", name);
    apply();
}

void KeymapStore::rebind(const QString& id, const QStringList& bindings) {
    QSettings().setValue(keymapSettingsKey(keymap().name, id), bindings);
    apply();
}

void KeymapStore::reset(const QString& id) {
    QSettings().remove(keymapSettingsKey(keymap().name, id));
    apply();
}

} // namespace sightline
