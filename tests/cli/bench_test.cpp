#include "core/io/cameras_file.h"
#include "core/io/json_view.h"
#include "tests/support/test.h"

#include <QImage>

namespace sightline::test {

class BenchCommandTest : public QObject {
    Q_OBJECT

    Scratch m_folder;

    QString path(std::string_view name) const { return QString::fromStdString(m_folder.path(name).string()); }

private slots:
    void initTestCase() {
        m_folder.write("sail.obj", "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n");
        Scene route;
        route.cameras.add({.name = "Near", .camera = {.rig = Orbit::lookingAt({0, 0, 3}, {0, 0, 0})}});
        route.cameras.add({.name = "Far/off", .camera = {.rig = Orbit::lookingAt({3, 1, 9}, {0, 0, 0})}});
        m_folder.write("route.json", formatCamerasFile(route, {}));
    }

    void theTimedFramesAreTheScenesPictures() {
        const QStringList common{path("sail.obj"), "--cameras", path("route.json"), "--size", "160x90"};
        const Outcome bench = runSightline(QStringList{"bench", "--json", "--frames", path("quick")} + common);
        QCOMPARE(bench.status, 0);
        const JsonView figures = JsonView::parse(bench.out.toStdString());
        QVERIFY(figures["load_s"].number() > 0 && figures["ready_s"].number() >= figures["load_s"].number());
        QVERIFY(figures["median_ms"].number() > 0 && figures["max_ms"].number() >= figures["median_ms"].number());
        QVERIFY(figures["peak_mb"].number() > 1);
        QCOMPARE(figures["frames_ms"].items().size(), 2U);

        QCOMPARE(runSightline(QStringList{"render", "--all", "--samples", "1", "-o", path("exact")} + common).status,
                 0);
        const QStringList names = QDir(path("exact")).entryList(QDir::Files);
        QCOMPARE(QDir(path("quick")).entryList(QDir::Files), names);
        for (const QString& name : names)
            QCOMPARE(QImage(path("quick/") + name), QImage(path("exact/") + name));
    }

    void aFileWithNoPresetsIsRefused() {
        const Outcome bench = runSightline({"bench", path("sail.obj"), "--frames", path("none")});
        QCOMPARE(bench.status, 1);
        VERIFY_CONTAINS(bench.err, "sail.obj: has no presets");
        QVERIFY(!QDir(path("none")).exists());
    }
};

SIGHTLINE_TEST(BenchCommandTest)

} // namespace sightline::test

#include "bench_test.moc"
