#include "core/document/autosave.h"
#include "core/document/document.h"
#include "core/io/files.h"
#include "core/io/scene_file.h"
#include "core/scene/demo.h"
#include "tests/support/scene_checks.h"
#include "tests/support/test.h"

#include <QDir>
#include <QProcess>
#include <QUndoStack>

#include <iostream>

namespace sightline::test {

class AutosaveTest : public QObject {
    Q_OBJECT

    static constexpr const char* victimFolderVariable = "SIGHTLINE_TEST_EDIT_UNTIL_KILLED";
    static constexpr std::chrono::milliseconds soon{1};

    static Autosave::Context untitled() { return {}; }

    static void addOne(Document& document) {
        document.edit("Add", [](Scene& scene) { scene.nodes.add({.name = "Added"}); });
    }

    static QStringList copiesIn(const Scratch& scratch) {
        return QDir(toQt(scratch.path())).entryList({"*.sightline*"});
    }

    /// Writes the scene file and autosaves without a pause, and prints how many nodes each autosave held at least.
    [[noreturn]] static void editUntilKilled(const std::filesystem::path& folder) {
        Document document;
        document.reset(demoScene());
        const auto file = folder / "work.sightline";
        std::vector<size_t> sizes;
        const auto context = [&] {
            sizes.push_back(document.scene().nodes.size());
            return Autosave::Context{{}, file};
        };
        const Autosave autosave(document, folder / "autosave", context, soon);
        connect(&autosave, &Autosave::written, &document,
                [&, done = 0]() mutable { std::cerr << sizes[done++] << '\n'; });
        while (true) {
            addOne(document);
            writeSceneFile(file, document.scene(), {});
            QCoreApplication::processEvents();
        }
    }

private slots:
    void initTestCase() {
        if (qEnvironmentVariableIsSet(victimFolderVariable))
            editUntilKilled(fromQt(qEnvironmentVariable(victimFolderVariable)));
    }

    void aKilledProcessLeavesAWholeFileAndItsLastAutosave() {
        for (int round = 0; round < 6; ++round) {
            const Scratch scratch;
            QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
            environment.insert(victimFolderVariable, toQt(scratch.path()));
            QProcess victim;
            victim.setProcessEnvironment(environment);
            victim.setReadChannel(QProcess::StandardError);
            victim.start(QCoreApplication::applicationFilePath(), {"document/autosave"});
            size_t autosaved = 0;
            for (int lines = 0; lines <= round; ++lines) {
                while (!victim.canReadLine())
                    QVERIFY(victim.waitForReadyRead());
                autosaved = victim.readLine().trimmed().toUInt();
            }
            QVERIFY(findAbandoned(scratch.path("autosave")).empty());
            QTest::qSleep(1 + 3 * round);
            victim.kill();
            QVERIFY(victim.waitForFinished());

            QVERIFY(autosaved > demoScene().nodes.size());
            QVERIFY(openedScene(scratch.path("work.sightline")).nodes.size() >= autosaved);
            const std::vector<Abandoned> found = findAbandoned(scratch.path("autosave"));
            QCOMPARE(found.size(), 1U);
            QCOMPARE(found[0].original, scratch.path("work.sightline"));
            QVERIFY(openedScene(found[0].file).nodes.size() >= autosaved);
            QVERIFY(findAbandoned(scratch.path("autosave")).empty()); // One window at a time gets the offer.
        }
    }

    void eachWindowKeepsItsOwnCopyUntilItIsSavedOrClosed() {
        const Scratch scratch;
        Document first;
        Document second;
        const Autosave staying(first, scratch.path(), untitled, soon);
        std::optional<Autosave> closing(std::in_place, second, scratch.path(), untitled, soon);
        addOne(first);
        addOne(second);
        QTRY_COMPARE(QDir(toQt(scratch.path())).entryList({"*.sightline"}).size(), 2);
        QVERIFY(findAbandoned(scratch.path()).empty());
        closing.reset();
        QCOMPARE(copiesIn(scratch).size(), 1);
        first.undoStack().setClean();
        QTRY_VERIFY(copiesIn(scratch).empty());
    }

    void endlessEditingDoesNotPutItOff() {
        const Scratch scratch;
        Document document;
        const Autosave autosave(document, scratch.path(), untitled, std::chrono::milliseconds(200));
        QVERIFY(QTest::qWaitFor(
            [&] {
                addOne(document);
                return !copiesIn(scratch).empty();
            },
            20'000));
        QVERIFY(Autosave::usualDelay <= std::chrono::seconds(30));
    }

    void aFolderThatCannotBeWrittenIsReported() {
        const Scratch scratch;
        Document document;
        const Autosave autosave(document, scratch.write("file", "") / "below", untitled, soon);
        QString reason;
        connect(&autosave, &Autosave::failed, &document, [&](const QString& text) { reason = text; });
        addOne(document);
        QTRY_VERIFY(reason.contains("cannot be written"));
    }
};

SIGHTLINE_TEST(AutosaveTest)

} // namespace sightline::test

#include "autosave_test.moc"
