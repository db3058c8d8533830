#include "core/document/autosave.h"
#include "core/io/files.h"
#include "core/io/scene_file.h"
#include "ui/shell/actions.h"
#include "ui/shell/tasks.h"
#include "ui/shell/workspace.h"
#include "ui/viewport/viewpoint.h"
#include "ui/widgets/messages.h"

#include <QFileInfo>
#include <QGuiApplication>
#include <QLabel>
#include <QMainWindow>
#include <QPointer>
#include <QPushButton>
#include <QStandardPaths>
#include <QToolBar>

namespace sightline {
namespace {

/// A strip under the toolbar that offers abandoned work, one scene at a time.
class RecoveryBar : public QToolBar {
public:
    RecoveryBar(const Editor& editor, Autosave& autosave, std::vector<Abandoned> found)
        : QToolBar(tr("Recovery"), &editor.window), m_editor(editor), m_autosave(autosave), m_found(std::move(found)) {
        setObjectName("recoveryBar");
        setMovable(false);
        m_label->setTextFormat(Qt::PlainText);
        m_label->setContentsMargins(6, 0, 12, 0);
        addWidget(m_label);
        addButton(tr("Recover"), tr("Open the work as it was last autosaved."), [this] {
            recover();
        })->setDefault(true);
        addButton(tr("Discard"), tr("Delete the autosaved copy for good."), [this] {
            m_found.front().discard();
            m_found.erase(m_found.begin());
            showNext();
        });
        addButton(tr("Later"), tr("Keep it. File > Recover Unsaved Work offers it again."), [this] { deleteLater(); });
        showNext();
    }

private:
    QPushButton* addButton(const QString& text, const QString& tip, const std::function<void()>& run) {
        auto* button = new QPushButton(text);
        button->setObjectName(text);
        button->setToolTip(tip);
        connect(button, &QPushButton::clicked, this, run);
        addWidget(button);
        return button;
    }

    void showNext() {
        if (m_found.empty()) {
            hide();
            deleteLater();
            return;
        }
        const Abandoned& next = m_found.front();
        m_label->setText(tr("Sightline ended before you saved. Your work on %1 was autosaved on %2.")
                             .arg(next.original.empty() ? tr("an unsaved scene") : toQt(next.original.filename()),
                                  next.savedAt.toString("d MMMM, HH:mm")));
    }

    void recover() {
        m_editor.tasks.run(tr("Recovering"), [abandoned = m_found.front(), &session = m_editor.session,
                                              &autosave = m_autosave](Progress& progress) {
            Opened opened = readSceneFile(abandoned.file, progress);
            opened.path = abandoned.original.empty() ? "Recovered" : abandoned.original;
            // Saving must not quietly replace a file that has moved on since.
            const bool overtaken = QFileInfo(toQt(abandoned.original)).lastModified() > abandoned.savedAt;
            return [=, &session, &autosave] {
                if (!session.host.mayDiscard())
                    return;
                session.adopt(opened, overtaken ? "" : abandoned.original, true);
                autosave.takeOver(abandoned);
            };
        });
        hide();
        deleteLater();
    }

    Editor m_editor;
    Autosave& m_autosave;
    std::vector<Abandoned> m_found;
    QLabel* m_label = new QLabel;
};

} // namespace

std::filesystem::path recoveryFolder() {
    return fromQt(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation)) / "autosave";
}

Autosave& installRecovery(const Editor& editor) {
    const auto context = [=] { return Autosave::Context{editor.viewpoint.capture(), editor.session.path()}; };
    auto* autosave = new Autosave(editor.document, recoveryFolder(), context, Autosave::usualDelay, &editor.window);
    QObject::connect(autosave, &Autosave::failed, autosave, [editor](const QString& reason) {
        editor.messages.warn(QObject::tr("Autosave is not working, so save often. %1").arg(reason));
    });
    QObject::connect(qGuiApp, &QGuiApplication::commitDataRequest, autosave, &Autosave::flush); // A logout is near.

    const auto offer = [=, bar = std::make_shared<QPointer<QToolBar>>()] {
        delete *bar;
        std::vector<Abandoned> found = findAbandoned(recoveryFolder());
        if (found.empty())
            return false;
        editor.window.addToolBarBreak();
        *bar = new RecoveryBar(editor, *autosave, std::move(found));
        editor.window.addToolBar(*bar);
        return true;
    };
    editor.actions.add({.id = "file.recover",
                        .text = QObject::tr("Recover Unsaved Work…"),
                        .tip = QObject::tr("Look for work that was autosaved before a crash or a logout."),
                        .menu = "File",
                        .order = 290},
                       [=] {
                           if (!offer())
                               editor.messages.note(QObject::tr("There is no work to recover."));
                       });
    QTimer::singleShot(0, autosave, offer); // Once the window has its own toolbar.
    return *autosave;
}

} // namespace sightline
