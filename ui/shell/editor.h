#pragma once

#include <Qt>

class QDockWidget;
class QMainWindow;
class QString;
class QWidget;

namespace sightline {

class Actions;
class Document;
class Messages;
class Tasks;
class Viewpoint;
class Viewport;

/// Where a panel starts out. Panels in one place are tabs, in the order of adding.
enum class DockPlace { TopLeft, BottomLeft, Right, Bottom };

/// What every feature of one window shares. All of it outlives every QObject whose parent is `window`.
struct Editor {
    QMainWindow& window;
    Document& document;
    Viewpoint& viewpoint;
    Viewport& viewport;
    Actions& actions;
    Messages& messages;
    Tasks& tasks;
};

/// Docks a panel and lists it under View > Panels. `id` becomes the dock's object name, less "Dock".
QDockWidget* addPanel(const Editor& editor, const QString& id, const QString& title, QWidget* panel, DockPlace place,
                      bool shown = true);

} // namespace sightline
