#pragma once

#include <QList>
#include <QString>

#include <functional>

class QPushButton;
class QWidget;

namespace sightline {

/// The label is as wide in every form, so that forms in one panel line up.
QWidget* labelledRow(const QString& label, const QString& tip, const QList<QWidget*>& widgets);

/// A labelled row whose widgets share the width evenly, however narrow.
QWidget* formRow(const QString& label, const QList<QWidget*>& widgets);

/// Its object name is `name`, and its text may be cut short by a narrow panel.
QPushButton* formButton(const QString& name, const QString& text, const QString& tip, const std::function<void()>& run);

} // namespace sightline
