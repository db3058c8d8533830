#include "ui/features.h"
#include "ui/navigation/controls_sheet.h"
#include "ui/navigation/keymap_dialog.h"
#include "ui/navigation/keymap_store.h"
#include "ui/shell/actions.h"
#include "ui/shell/editor.h"
#include "ui/shell/typing.h"
#include "ui/viewport/key_place.h"

#include <QAction>
#include <QKeyEvent>
#include <QMainWindow>
#include <QPointer>

namespace sightline {
namespace {

/// Gives a key that nothing else wanted a second chance, as the key that a US keyboard has in its place: so the top
/// row recalls presets on a French keyboard, and Ctrl+Z undoes on a Russian one.
class ShortcutsByPlace : public QObject {
public:
    ShortcutsByPlace(const Actions& actions, QMainWindow& window)
        : QObject(&window), m_actions(actions), m_window(window) {
        window.installEventFilter(this);
    }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() != QEvent::KeyPress)
            return false;
        const auto& key = *static_cast<QKeyEvent*>(event);
        if (shortcutKey(key) == key.key())
            return false;
        const QKeySequence keys(QKeyCombination(key.modifiers(), static_cast<Qt::Key>(shortcutKey(key))));
        for (const Actions::Entry& entry : m_actions.all()) {
            if (entry.action->isEnabled() && entry.action->shortcuts().contains(keys)) {
                confirmTyping(m_window);
                entry.action->trigger();
                return true;
            }
        }
        return false;
    }

private:
    const Actions& m_actions;
    const QMainWindow& m_window;
};

/// Opens the dialog that `make` gives, or raises it if it is open.
std::function<void()> keymapDialogOpener(std::function<QDialog*()> make) {
    return [make = std::move(make), dialog = QPointer<QDialog>()]() mutable {
        if (!dialog)
            dialog = make();
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->show();
        dialog->raise();
        dialog->activateWindow();
    };
}

} // namespace

void installKeymaps(const Editor& editor) {
    Actions& actions = editor.actions;
    auto* store = new KeymapStore(actions, editor.viewport, &editor.window);
    new ShortcutsByPlace(actions, editor.window);

    for (const Keymap& keymap : builtInKeymaps()) {
        const QString name = keymap.name;
        QAction* choice = actions.addToggle({.id = "keymap." + name.section(',', 0, 0).toLower(),
                                             .text = name,
                                             .tip = QObject::tr("Use the mouse and keys as in: %1.").arg(name),
                                             .menu = "Edit/Keymap",
                                             .order = 900,
                                             .choiceGroup = "keymap"},
                                            false, [store, name](bool on) {
                                                if (on)
                                                    store->choose(name);
                                            });
        QObject::connect(store, &KeymapStore::changed, choice,
                         [=] { choice->setChecked(store->keymap().name == name); });
    }
    actions.add({.id = "keymap.edit",
                 .text = QObject::tr("Change Bindings…"),
                 .tip = QObject::tr("Give any drag, movement key or command other keys and buttons."),
                 .menu = "Edit/Keymap",
                 .order = 1000},
                keymapDialogOpener([editor, store] { return new KeymapDialog(*store, &editor.window); }));
    actions.add(
        {.id = "help.controls",
         .text = QObject::tr("Controls"),
         .tip = QObject::tr("Show what the mouse and the keys do."),
         .menu = "Help",
         .order = 100,
         .shortcuts = {Qt::Key_F1}},
        keymapDialogOpener([editor, store] { return makeControlsSheet(*store, editor.actions, &editor.window); }));
    store->apply();
}

} // namespace sightline
