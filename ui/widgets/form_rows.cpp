#include "ui/widgets/form_rows.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>

namespace sightline {
namespace {

QBoxLayout* filledLayout(QBoxLayout* layout, const QWidgetList& widgets, int spacing, const QMargins& margins) {
    layout->setContentsMargins(margins);
    layout->setSpacing(spacing);
    for (QWidget* widget : widgets)
        layout->addWidget(widget);
    return layout;
}

} // namespace

QBoxLayout* rowIn(QWidget* owner, const QWidgetList& widgets, int spacing, const QMargins& margins) {
    return filledLayout(new QHBoxLayout(owner), widgets, spacing, margins);
}

QBoxLayout* columnIn(QWidget* owner, const QWidgetList& widgets, int spacing, const QMargins& margins) {
    return filledLayout(new QVBoxLayout(owner), widgets, spacing, margins);
}

QBoxLayout* scrollingColumnIn(QScrollArea* area, const QWidgetList& widgets, int spacing, const QMargins& margins) {
    QBoxLayout* column = columnIn(new QWidget, widgets, spacing, margins);
    area->setWidget(column->parentWidget());
    area->setWidgetResizable(true);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return column;
}

QLabel* noteLabel() {
    auto* label = new QLabel;
    label->setProperty("role", "dim");
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    return label;
}

QWidget* labelledRow(const QString& label, const QString& tip, const QList<QWidget*>& widgets) {
    auto* row = new QWidget;
    auto* title = new QLabel(label);
    title->setProperty("role", "dim");
    title->setToolTip(tip);
    title->setFixedWidth(92);
    QBoxLayout* layout = rowIn(row, {title});
    for (QWidget* widget : widgets)
        layout->addWidget(widget, 1);
    return row;
}

QWidget* formRow(const QString& label, const QList<QWidget*>& widgets) {
    for (QWidget* widget : widgets)
        widget->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    return labelledRow(label, {}, widgets);
}

QPushButton* formButton(const QString& name, const QString& text, const QString& tip,
                        const std::function<void()>& run) {
    auto* button = described(new QPushButton(text), name, tip);
    button->setFocusPolicy(Qt::TabFocus);
    QObject::connect(button, &QPushButton::clicked, run);
    return button;
}

} // namespace sightline
