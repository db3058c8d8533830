#include "ui/widgets/action_button.h"

#include <QAction>
#include <QPushButton>
#include <QToolButton>

namespace sightline {

QPushButton* buttonFor(QAction* action, const QString& caption) {
    auto* button = new QPushButton(caption);
    if (caption.isEmpty())
        button->setIcon(action->icon());
    button->setObjectName(action->objectName() + ".button");
    button->setAccessibleName(action->text());
    button->setFocusPolicy(Qt::TabFocus);
    button->setCheckable(action->isCheckable());
    const auto follow = [button, action] {
        button->setEnabled(action->isEnabled());
        button->setChecked(action->isChecked());
        button->setToolTip(action->toolTip());
    };
    follow();
    QObject::connect(action, &QAction::changed, button, follow);
    QObject::connect(button, &QPushButton::clicked, action, [action, follow] {
        action->trigger();
        follow();
    });
    return button;
}

QToolButton* toolButtonFor(QAction* action, Qt::ToolButtonStyle style) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setAccessibleName(action->text());
    button->setToolButtonStyle(style);
    return button;
}

} // namespace sightline
