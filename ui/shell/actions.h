#pragma once

#include <QKeySequence>
#include <QObject>

#include <functional>

class QAction;
class QMainWindow;

namespace sightline {

class Messages;

struct ActionSpec {
    QString id;   ///< Such as "view.frameAll". The action's object name, and its key in keymaps and settings.
    QString text; ///< Title Case, with "…" if it asks for more.
    QString tip;  ///< One sentence for the tooltip; the shortcut is appended.
    QString menu; ///< "View", or a submenu: "View/Shading".
    /// Items sort by this, with a separator between different hundreds. A submenu stands where its first item would.
    int order = 0;
    QString icon; ///< The name of an SVG in resources/icons.
    QList<QKeySequence> shortcuts;
    QString choiceGroup; ///< Toggles with the same group exclude each other.
};

/// Every command of a window, by id. Menus, tooltips, shortcuts and the command palette all come from here.
/// A feature adds its own as it is installed. What the command does to the scene belongs in Session.
///
///     editor.actions.add({.id = "edit.duplicate", .text = tr("Duplicate"), .tip = tr("Make copies."), .menu = "Edit",
///                         .order = 230, .shortcuts = {Qt::CTRL | Qt::Key_D}},
///                        [editor] { editor.session.duplicate(editor.document.selection()); });
class Actions : public QObject {
    Q_OBJECT
public:
    Actions(QMainWindow& window, Messages& messages);

    /// An Error that `run` throws is shown as a message.
    QAction* add(const ActionSpec& spec, std::function<void()> run);
    /// A checkable action; `apply` is called whenever it changes.
    QAction* addToggle(const ActionSpec& spec, bool checked, std::function<void(bool)> apply);
    /// A toggle that is remembered between runs. `apply` is also called now.
    QAction* addPreference(const ActionSpec& spec, bool byDefault, const std::function<void(bool)>& apply);

    /// The id must have been added.
    QAction* find(const QString& id) const;

    struct Entry {
        ActionSpec spec;
        QAction* action = nullptr;
    };
    /// In the order of the menus, once they are built.
    const std::vector<Entry>& all() const { return m_entries; }

    /// Also keeps the tooltip in step.
    void setShortcuts(const QString& id, const QList<QKeySequence>& shortcuts);

    /// Fills the menu bar, once every feature has added its actions.
    void buildMenus();

private:
    QAction* create(const ActionSpec& spec);
    const Entry& entryOf(const QString& id) const;

    QMainWindow& m_window;
    Messages& m_messages;
    std::vector<Entry> m_entries;
};

} // namespace sightline
