#include "ui/shell/bars.h"

#include "ui/shell/actions.h"
#include "ui/shell/command_palette.h"
#include "ui/shell/editor.h"

#include <QApplication>
#include <QMainWindow>
#include <QMessageBox>

namespace sightline {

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
