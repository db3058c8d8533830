#include "ui/shell/typing.h"

#include <QApplication>
#include <QLineEdit>
#include <QMainWindow>

namespace sightline {
namespace {

const QWidget* fieldBeingTypedIn(const QMainWindow& window) {
    const auto* field = qobject_cast<const QLineEdit*>(QApplication::focusWidget());
    return field && field->window() == &window && !field->property("actsAtOnce").toBool() ? field : nullptr;
}

/// Shortcuts, menus and most buttons leave the focus where it is. Watching input comes before even a toggle has acted.
class TypingConfirmer : public QObject {
public:
    explicit TypingConfirmer(QMainWindow& window) : QObject(&window), m_window(window) {}

    bool eventFilter(QObject* receiver, QEvent* event) override {
        if (event->type() == QEvent::Shortcut || (event->type() == QEvent::MouseButtonPress && isElsewhere(receiver)))
            confirmTyping(m_window);
        return false;
    }

private:
    bool isElsewhere(QObject* receiver) const {
        const auto* clicked = qobject_cast<const QWidget*>(receiver);
        const QWidget* field = fieldBeingTypedIn(m_window);
        return clicked && field && clicked->window() == &m_window && !field->isAncestorOf(clicked);
    }

    const QMainWindow& m_window;
};

} // namespace

void confirmTyping(const QMainWindow& window) {
    if (fieldBeingTypedIn(window))
        window.centralWidget()->setFocus();
}

void confirmTypingBeforeCommands(QMainWindow& window) {
    QCoreApplication::instance()->installEventFilter(new TypingConfirmer(window));
}

} // namespace sightline
