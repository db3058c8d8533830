#pragma once

#include <QString>

class QAction;
class QPushButton;
class QToolButton;

namespace sightline {

/// A button that stands for an action in a panel, and follows its state. With no caption it shows the icon alone.
QPushButton* buttonFor(QAction* action, const QString& caption = {});

/// The same, as a tool button.
QToolButton* toolButtonFor(QAction* action, Qt::ToolButtonStyle style = Qt::ToolButtonIconOnly);

} // namespace sightline
