#include "ui/navigation/binding_button.h"

#include "ui/viewport/key_place.h"
#include "ui/viewport/keymap.h"

#include <QKeyEvent>

namespace sightline {

BindingButton::BindingButton(QWidget* parent) : QPushButton(parent) {
    setCheckable(true);
    setAutoDefault(false);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setToolTip(tr("Click, and then press the new key or mouse button. Esc keeps the old one."));
    connect(this, &QPushButton::toggled, this, &BindingButton::showText);
}

void BindingButton::showBinding(const QString& id, const QString& binding) {
    m_id = id;
    m_binding = binding;
    setChecked(false);
    showText();
}

void BindingButton::showText() {
    if (isChecked())
        setText(isDragId(m_id) ? tr("Press a button here…") : tr("Press a key…"));
    else
        setText(m_binding.isEmpty() ? tr("None") : QString(m_binding).replace('&', "&&"));
}

bool BindingButton::event(QEvent* event) {
    if (!isChecked())
        return QPushButton::event(event);
    switch (event->type()) {
    case QEvent::ShortcutOverride: event->accept(); return true;
    case QEvent::KeyPress: recordKey(*static_cast<QKeyEvent*>(event)); return true;
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
        if (const auto* mouse = static_cast<QMouseEvent*>(event); isDragId(m_id))
            finish(dragBinding(mouse->button(), mouse->modifiers()));
        else
            setChecked(false);
        return true;
    case QEvent::FocusOut: setChecked(false); break;
    default: break;
    }
    return QPushButton::event(event);
}

void BindingButton::recordKey(const QKeyEvent& key) {
    if (key.key() == Qt::Key_Escape)
        setChecked(false);
    else if (isDragId(m_id) || key.isAutoRepeat() || key.key() == Qt::Key_unknown || key.key() == 0)
        return;
    else if (isHeldId(m_id))
        finish(keyBinding(keyPlace(key)));
    else if (!isModifierKey(key.key()))
        finish(keyBinding(shortcutKey(key), key.modifiers()));
}

void BindingButton::finish(const QString& binding) {
    setChecked(false);
    emit recorded(binding);
}

} // namespace sightline
