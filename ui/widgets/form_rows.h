#pragma once

#include <QWidget>

#include <functional>

class QBoxLayout;
class QLabel;
class QPushButton;
class QScrollArea;

namespace sightline {

/// Gives a widget its object name, which is also what a screen reader says, and its tooltip.
template <typename Widget>
Widget* described(Widget* widget, const QString& name, const QString& tip) {
    widget->setObjectName(name);
    widget->setAccessibleName(name);
    widget->setToolTip(tip);
    return widget;
}

/// Each gives `owner` a layout that holds the widgets. A spacing of -1 is the style's.
QBoxLayout* rowIn(QWidget* owner, const QWidgetList& widgets = {}, int spacing = 2, const QMargins& margins = {});
QBoxLayout* columnIn(QWidget* owner, const QWidgetList& widgets = {}, int spacing = 3, const QMargins& margins = {});

/// A column as wide as the area, which scrolls only up and down.
QBoxLayout* scrollingColumnIn(QScrollArea* area, const QWidgetList& widgets, int spacing, const QMargins& margins);

/// For dim, plain text that wraps.
QLabel* noteLabel();

/// The label is as wide in every form, so that forms in one panel line up.
QWidget* labelledRow(const QString& label, const QString& tip, const QList<QWidget*>& widgets);

/// A labelled row whose widgets share the width evenly, however narrow.
QWidget* formRow(const QString& label, const QList<QWidget*>& widgets);

/// Its object name is `name`, and its text may be cut short by a narrow panel.
QPushButton* formButton(const QString& name, const QString& text, const QString& tip, const std::function<void()>& run);

} // namespace sightline
