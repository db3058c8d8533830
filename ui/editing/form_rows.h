#pragma once

#include <QList>
#include <QString>

#include <functional>

class QPushButton;
class QWidget;

namespace sightline {

/// Widgets side by side after a label, in line with the rows of a PropertyForm.
QWidget* formRow(const QString& label, const QList<QWidget*>& widgets);

/// Its object name is `name`, and its text may be cut short by a narrow panel.
QPushButton* formButton(const QString& name, const QString& text, const QString& tip, const std::function<void()>& run);

} // namespace sightline
