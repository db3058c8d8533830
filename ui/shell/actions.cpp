#include "ui/shell/actions.h"

#include "core/support/assertion.h"
#include "ui/widgets/messages.h"
#include "ui/widgets/theme.h"

#include <QAbstractItemView>
#include <QAbstractSlider>
#include <QActionGroup>
#include <QComboBox>
#include <QKeyEvent>
#include <QMainWindow>
#include <QMenu>
#include <QMenuBar>
#include <QSettings>

#include <algorithm>

namespace sightline {
namespace {

/// Leaves Home, End, the arrows and the page keys to a list or slider that has the focus, whatever they are bound to.
class CursorKeyKeeper : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* window, QEvent* event) override {
        if (event->type() != QEvent::ShortcutOverride)
            return false;
        const auto& press = static_cast<const QKeyEvent&>(*event);
        const QWidget* focus = static_cast<QWidget*>(window)->focusWidget();
        const bool steps = qobject_cast<const QAbstractItemView*>(focus) || qobject_cast<const QComboBox*>(focus) ||
                           qobject_cast<const QAbstractSlider*>(focus);
        const bool kept = steps && press.key() >= Qt::Key_Home && press.key() <= Qt::Key_PageDown &&
                          !(press.modifiers() & ~(Qt::ShiftModifier | Qt::KeypadModifier));
        if (kept)
            event->accept();
        return kept;
    }
};

} // namespace

Actions::Actions(QMainWindow& window, Messages& messages) : m_window(window), m_messages(messages) {
    window.installEventFilter(new CursorKeyKeeper(this));
}

QAction* Actions::create(const ActionSpec& spec) {
    auto* action = new QAction(spec.text, this);
    action->setObjectName(spec.id);
    if (!spec.icon.isEmpty())
        action->setIcon(themedIcon(spec.icon));
    m_window.addAction(action);
    m_entries.push_back({spec, action});
    setShortcuts(spec.id, spec.shortcuts);
    return action;
}

QAction* Actions::add(const ActionSpec& spec, std::function<void()> run) {
    QAction* action = create(spec);
    connect(action, &QAction::triggered, this, [this, run = std::move(run)] { m_messages.attempt(run); });
    return action;
}

QAction* Actions::addToggle(const ActionSpec& spec, bool checked, std::function<void(bool)> apply) {
    QAction* action = create(spec);
    action->setCheckable(true);
    action->setChecked(checked);
    if (!spec.choiceGroup.isEmpty()) {
        auto* group = findChild<QActionGroup*>(spec.choiceGroup);
        group = group ? group : new QActionGroup(this);
        group->setObjectName(spec.choiceGroup);
        group->addAction(action);
    }
    connect(action, &QAction::toggled, this,
            [this, apply = std::move(apply)](bool on) { m_messages.attempt([&] { apply(on); }); });
    return action;
}

QAction* Actions::addPreference(const ActionSpec& spec, bool byDefault, const std::function<void(bool)>& apply) {
    const QString key = "toggles/" + spec.id;
    QAction* action = addToggle(spec, QSettings().value(key, byDefault).toBool(), [key, apply](bool on) {
        QSettings().setValue(key, on);
        apply(on);
    });
    apply(action->isChecked());
    return action;
}

QAction* Actions::find(const QString& id) const {
    return entryOf(id).action;
}

const Actions::Entry& Actions::entryOf(const QString& id) const {
    const auto entry = std::ranges::find_if(m_entries, [&](const Entry& each) { return each.spec.id == id; });
    SIGHTLINE_ASSERT(entry != m_entries.end());
    return *entry;
}

void Actions::setShortcuts(const QString& id, const QList<QKeySequence>& shortcuts) {
    const auto& [spec, action] = entryOf(id);
    action->setShortcuts(shortcuts);
    const QString keys = shortcuts.isEmpty() ? "" : " (" + shortcuts.first().toString(QKeySequence::NativeText) + ")";
    action->setToolTip(
        QString("<nobr><b>%1</b>%2</nobr><br>%3")
            .arg(QString(spec.text).remove("…").toHtmlEscaped(), keys.toHtmlEscaped(), spec.tip.toHtmlEscaped()));
}

void Actions::buildMenus() {
    struct Filling {
        QMenu* menu = nullptr;
        int section = 0;
    };
    QHash<QString, Filling> menus;
    const QStringList titles{"File", "Edit", "Add", "View", "Camera", "Help"};
    for (const QString& title : titles)
        menus[title].menu = m_window.menuBar()->addMenu('&' + title);

    // Returns the menu ready for an item of that order: made if it is new, and with a separator if one is due.
    const std::function<QMenu*(const QString&, int)> menuFor = [&](const QString& path, int order) {
        if (!menus.contains(path)) {
            QMenu* submenu = menuFor(path.section('/', 0, -2), order)->addMenu(path.section('/', -1));
            submenu->setObjectName(path);
            menus[path].menu = submenu;
        }
        Filling& filling = menus[path];
        if (std::exchange(filling.section, order / 100) != order / 100 && !filling.menu->actions().isEmpty())
            filling.menu->addSeparator();
        return filling.menu;
    };

    std::ranges::stable_sort(m_entries, {}, [&](const Entry& entry) {
        return std::pair(titles.indexOf(entry.spec.menu.section('/', 0, 0)), entry.spec.order);
    });
    for (const Entry& entry : m_entries)
        if (!entry.spec.menu.isEmpty())
            menuFor(entry.spec.menu, entry.spec.order)->addAction(entry.action);
}

} // namespace sightline
