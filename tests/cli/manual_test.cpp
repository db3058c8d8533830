#include "core/io/files.h"
#include "core/io/scene_file.h"
#include "core/scene/demo.h"
#include "tests/support/test.h"

#include <QDir>
#include <QProcess>
#include <QRegularExpression>

namespace sightline::test {

/// Runs the manual's `sh` blocks, page by page, in a folder with the files that its examples speak of.
class ManualTest : public QObject {
    Q_OBJECT

    static void addPages() {
        QTest::addColumn<QString>("page");
        QTest::newRow("README.md") << toQt(sourcePath("README.md"));
        for (const QFileInfo& page : QDir(toQt(sourcePath("docs"))).entryInfoList({"*.md"}))
            QTest::newRow(qPrintable(page.fileName())) << page.filePath();
    }

    static QStringList captures(const QString& page, const QString& pattern) {
        const QString text = QString::fromStdString(readText(fromQt(page)));
        QStringList found;
        for (const auto& match : QRegularExpression(pattern).globalMatch(text))
            found << match.captured(1);
        return found;
    }

private slots:
    void commandsRun_data() { addPages(); }

    void commandsRun() {
        QFETCH(QString, page);
        const QStringList blocks = captures(page, "(?s)```sh\n(.*?)```");
        if (blocks.isEmpty())
            return;
        const Scratch scratch;
        const Scene demo = demoScene();
        writeSceneFile(scratch.path("courtyard.sightline"), demo, demo.cameras.presets().front());
        const QString script = "PATH=$1:$PATH\n"
                               "sightline export courtyard.sightline -o courtyard.glb\n"
                               "sightline cameras convert courtyard.sightline shots.cameras.json --to sightline\n" +
                               blocks.join("");
        QProcess shell;
        shell.setWorkingDirectory(toQt(scratch.path()));
        shell.start("bash", {"-exo", "pipefail", "-c", script, "bash", QFileInfo(sightlineProgram()).path()});
        QVERIFY(shell.waitForFinished(300'000));
        QVERIFY2(shell.exitCode() == 0, shell.readAllStandardError().right(600));
    }

    void linksLeadSomewhere_data() { addPages(); }

    void linksLeadSomewhere() {
        QFETCH(QString, page);
        for (const QString& link : captures(page, R"(\]\((?!https?:|#)([^)#]+))"))
            QVERIFY2(QFileInfo(page).dir().exists(link), qPrintable(link));
    }
};

SIGHTLINE_TEST(ManualTest)

} // namespace sightline::test

#include "manual_test.moc"
