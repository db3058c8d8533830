#include "core/document/autosave.h"
#include "core/io/files.h"
#include "core/io/scene_file.h"
#include "tests/support/window.h"
#include "ui/shell/logout.h"
#include "ui/shell/tasks.h"
#include "ui/shell/workspace.h"

#include <QThread>

#include <csignal>

namespace sightline::test {

class LogoutTest : public QObject {
    Q_OBJECT

    static void endWith(int signal, TestWindow& app, const std::function<void()>& meanwhile = [] {}) {
        QTimer::singleShot(0, [=] {
            std::raise(signal);
            meanwhile();
        });
        execUntilLogout([&] { app.window.rescueWork(); });
    }

private slots:
    void cleanup() {
        for (const int signal : {SIGINT, SIGTERM, SIGHUP})
            std::signal(signal, SIG_DFL);
    }

    void unsavedWorkIsKeptAndNoDraft_data() {
        QTest::addColumn<int>("signal");
        QTest::addColumn<bool>("asking");
        QTest::newRow("SIGTERM") << SIGTERM << false;
        QTest::newRow("SIGHUP while a question is open") << SIGHUP << true;
    }

    void unsavedWorkIsKeptAndNoDraft() {
        QFETCH(int, signal);
        QFETCH(bool, asking);
        const Scratch scratch;
        {
            TestWindow app;
            app.editor.session.addPreset({.name = "Last minute"});
            app.editor.tasks.run("Rendering", [&](Progress& progress) -> Tasks::Finish {
                OutputFiles output;
                output.write(scratch.path("film.mp4"), "frames");
                for (;; QThread::msleep(1))
                    progress.throwIfCancelled();
            });
            QTRY_VERIFY(!std::filesystem::is_empty(scratch.path()));
            endWith(signal, app, [&] { QVERIFY(!asking || !app.window.workspace().mayDiscard()); });
            QVERIFY(std::filesystem::is_empty(scratch.path()));
        }
        const std::vector<Abandoned> found = findAbandoned(recoveryFolder());
        QCOMPARE(found.size(), 1U);
        Progress progress;
        QVERIFY(readSceneFile(found.front().file, progress).scene.cameras.find("Last minute"));
        found.front().discard();
    }

    void savedWorkLeavesNothing() {
        {
            TestWindow app;
            endWith(SIGTERM, app);
        }
        QVERIFY(findAbandoned(recoveryFolder()).empty());
    }
};

SIGHTLINE_TEST(LogoutTest)

} // namespace sightline::test

#include "logout_test.moc"
