#include "ui/shell/bars.h"

#include "ui/shell/actions.h"
#include "ui/shell/editor.h"
#include "ui/widgets/form_rows.h"
#include "ui/widgets/theme.h"

#include <QAction>
#include <QApplication>
#include <QDialog>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMainWindow>
#include <QMenu>
#include <QMessageBox>
#include <QTreeWidget>

#include <algorithm>
#include <map>

namespace sightline {
namespace {

/// Lower is better; none if a word is missing.
std::optional<int> commandRank(const ActionSpec& spec, const QString& query) {
    const QStringList words = query.split(' ', Qt::SkipEmptyParts);
    const auto holdsAll = [&](const QString& text) {
        return std::ranges::all_of(words,
                                   [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
    };
    if (spec.text.startsWith(query.trimmed(), Qt::CaseInsensitive))
        return 0;
    if (holdsAll(spec.text + ' ' + spec.menu))
        return 1;
    return holdsAll(spec.text + ' ' + spec.menu + ' ' + spec.tip) ? std::optional(2) : std::nullopt;
}

/// Finds any action by a few letters of its name, menu or description, and runs it.
class CommandPalette : public QDialog {
public:
    CommandPalette(const Actions& actions, QWidget* parent)
        : QDialog(parent, Qt::Popup), m_actions(actions), m_query(new QLineEdit), m_results(new QTreeWidget) {
        setObjectName("commandPalette");
        setAttribute(Qt::WA_DeleteOnClose);
        m_query->setPlaceholderText(tr("Type to find a command"));
        m_query->setAccessibleName(tr("Command"));
        m_query->setTextMargins(2, 4, 2, 4);
        m_results->setAccessibleName(tr("Matching commands"));
        m_results->setColumnCount(3);
        m_results->setHeaderHidden(true);
        m_results->setRootIsDecorated(false);
        m_results->setFocusPolicy(Qt::NoFocus);
        m_results->header()->setStretchLastSection(false);
        m_results->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
        m_results->header()->setSectionResizeMode(0, QHeaderView::Stretch);
        columnIn(this, {m_query, m_results}, -1, {8, 8, 8, 8});
        resize(540, 380);
        move(parent->mapToGlobal(QPoint((parent->width() - width()) / 2, 70)));
        m_query->setFocus();

        connect(m_query, &QLineEdit::textChanged, this, &CommandPalette::search);
        connect(m_results, &QTreeWidget::itemClicked, this, &CommandPalette::runCurrent);
        search({});
    }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
            runCurrent();
        } else if (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down) {
            const int row = m_results->currentIndex().row() + (event->key() == Qt::Key_Up ? -1 : 1);
            if (QTreeWidgetItem* item = m_results->topLevelItem(row))
                m_results->setCurrentItem(item);
        } else {
            QDialog::keyPressEvent(event);
        }
    }

private:
    void search(const QString& text) {
        std::multimap<int, const Actions::Entry*> ranked;
        for (const Actions::Entry& entry : m_actions.all())
            if (const auto rank = commandRank(entry.spec, text); rank && !entry.action->menu())
                ranked.emplace(*rank + (entry.action->isEnabled() ? 0 : 3), &entry);
        m_results->clear();
        for (const auto& [rank, entry] : ranked) {
            const QAction& action = *entry->action;
            auto* item = new QTreeWidgetItem(m_results, {entry->spec.text + (action.isChecked() ? "  ✓" : ""),
                                                         QString(entry->spec.menu).replace('/', " › "),
                                                         action.shortcut().toString(QKeySequence::NativeText)});
            item->setData(0, Qt::UserRole, entry->spec.id);
            item->setToolTip(0, action.toolTip());
            item->setSizeHint(0, {0, 24});
            item->setForeground(1, theme().dimText);
            item->setDisabled(!action.isEnabled());
        }
        if (ranked.empty()) {
            auto* remark = new QTreeWidgetItem(m_results, {tr("No command matches “%1”.").arg(text.simplified())});
            remark->setSizeHint(0, {0, 24});
            remark->setForeground(0, theme().dimText);
            remark->setDisabled(true);
        }
        m_results->setCurrentItem(m_results->topLevelItem(0));
    }

    void runCurrent() {
        const QTreeWidgetItem* item = m_results->currentItem();
        if (!item || item->isDisabled())
            return;
        QAction* action = m_actions.find(item->data(0, Qt::UserRole).toString());
        QMetaObject::invokeMethod(action, &QAction::trigger, Qt::QueuedConnection); // Once the palette is gone.
        close();
    }

    const Actions& m_actions;
    QLineEdit* m_query;
    QTreeWidget* m_results;
};

} // namespace

void installHelp(const Editor& editor) {
    editor.actions.add({.id = "help.commands",
                        .text = QObject::tr("Find a Command…"),
                        .tip = QObject::tr("Search every menu."),
                        .menu = "Help",
                        .order = 200,
                        .icon = "command-palette",
                        .shortcuts = {Qt::CTRL | Qt::Key_K, Qt::Key_F3}},
                       [editor] { (new CommandPalette(editor.actions, &editor.window))->show(); });
    editor.actions.add({.id = "help.about",
                        .text = QObject::tr("About Sightline"),
                        .tip = QObject::tr("The version and the licence."),
                        .menu = "Help",
                        .order = 900},
                       [editor] {
                           QMessageBox::about(&editor.window, QObject::tr("About"),
                                              QObject::tr("<h3>Sightline %1</h3>A scene editor built round its "
                                                          "cameras.<p>MIT licence. Made with Qt %2.")
                                                  .arg(QApplication::applicationVersion(), qVersion()));
                       });
}

} // namespace sightline
