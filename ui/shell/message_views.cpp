#include "ui/shell/bars.h"

#include "ui/shell/editor.h"
#include "ui/viewport/viewport.h"
#include "ui/widgets/messages.h"
#include "ui/widgets/theme.h"

#include <QDockWidget>
#include <QLabel>
#include <QMainWindow>
#include <QPlainTextEdit>
#include <QStatusBar>
#include <QTimer>
#include <QToolButton>

namespace sightline {
namespace {

QString messageHtml(const Messages::Message& message) {
    QString text = message.text.left(2000).toHtmlEscaped().replace('\n', "<br>");
    if (message.level == Messages::Level::Note)
        return text;
    const bool error = message.level == Messages::Level::Error;
    return QString("<b style='color:%1'>%2</b>&nbsp; %3")
        .arg((error ? theme().error : theme().warning).name(), error ? QObject::tr("Error") : QObject::tr("Warning"),
             text);
}

/// The last few messages, at the foot of the viewport, until they have had time to be read or are clicked.
class MessageToast : public QLabel {
public:
    explicit MessageToast(QWidget* viewport) : QLabel(viewport) {
        setObjectName("toast");
        setTextFormat(Qt::RichText);
        hide();
        m_timer.setSingleShot(true);
        connect(&m_timer, &QTimer::timeout, this, &QWidget::hide);
    }

    void add(const Messages::Message& message) {
        const bool note = message.level == Messages::Level::Note;
        if (isHidden() || m_onlyNotes)
            m_lines.clear();
        m_onlyNotes = m_lines.isEmpty() && note;
        m_lines << messageHtml(message);
        constexpr int mostLines = 3;
        const qsizetype more = m_lines.size() - mostLines;
        setText((more > 0 ? tr("%1 more in View › Panels › Messages<br>").arg(more) : QString()) +
                m_lines.mid(std::max<qsizetype>(more, 0)).join("<br>"));

        const QRect room = parentWidget()->rect();
        setWordWrap(false);
        const int width = std::min({sizeHint().width() + 2, room.width() - 40, 640});
        setWordWrap(true);
        resize(width, heightForWidth(width));
        move(room.center().x() - width / 2, room.bottom() - height() - 44);
        show();
        raise();
        m_timer.start(m_onlyNotes ? 3000 : 10'000);
    }

protected:
    void mousePressEvent(QMouseEvent* /*event*/) override { hide(); }

private:
    QStringList m_lines;
    bool m_onlyNotes = true;
    QTimer m_timer;
};

} // namespace

void installMessageViews(const Editor& editor) {
    auto* toast = new MessageToast(&editor.viewport);
    auto* log = new QPlainTextEdit;
    log->setReadOnly(true);
    log->setAccessibleName(QObject::tr("Messages"));
    log->setPlaceholderText(QObject::tr("Warnings and errors are kept here."));
    QDockWidget* dock = addPanel(editor, "messages", QObject::tr("Messages"), log, DockPlace::Bottom, false);

    auto* button = new QToolButton;
    button->setObjectName("messagesButton");
    button->setIcon(themedIcon("message-log"));
    button->setToolTip(QObject::tr("Read warnings and errors again"));
    button->setAccessibleName(QObject::tr("Messages"));
    button->setFocusPolicy(Qt::TabFocus);
    editor.window.statusBar()->addPermanentWidget(button);
    const auto outOfSight = [log] { return log->visibleRegion().isEmpty(); }; // Closed, or behind another tab.
    QObject::connect(button, &QToolButton::clicked, dock, [=] {
        dock->setVisible(outOfSight());
        dock->raise();
    });

    const auto showUnread = [button](int count) {
        button->setText(QString(" %1").arg(count));
        button->setToolButtonStyle(count > 0 ? Qt::ToolButtonTextBesideIcon : Qt::ToolButtonIconOnly);
    };
    QObject::connect(dock, &QDockWidget::visibilityChanged, button, [=](bool shown) {
        if (shown)
            showUnread(0);
    });
    QObject::connect(&editor.messages, &Messages::added, toast, [=](const Messages::Message& message) {
        toast->add(message);
        log->appendHtml(message.time.toString("hh:mm:ss") + "&nbsp; " + messageHtml(message));
        if (message.level != Messages::Level::Note && outOfSight())
            showUnread(button->text().toInt() + 1);
    });
}

} // namespace sightline
