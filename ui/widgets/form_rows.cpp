#include "ui/widgets/form_rows.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace sightline {

QWidget* labelledRow(const QString& label, const QString& tip, const QList<QWidget*>& widgets) {
    auto* row = new QWidget;
    auto* title = new QLabel(label);
    title->setProperty("role", "dim");
    title->setToolTip(tip);
    title->setFixedWidth(92);
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addWidget(title);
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
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setAccessibleName(name);
    button->setToolTip(tip);
    button->setFocusPolicy(Qt::TabFocus);
    QObject::connect(button, &QPushButton::clicked, run);
    return button;
}

} // namespace sightline
