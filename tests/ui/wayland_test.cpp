#include "tests/support/blocks.h"
#include "tests/support/window.h"
#include "ui/shell/actions.h"

#include <QAction>
#include <QFile>
#include <QGuiApplication>
#include <QMouseEvent>
#include <QProcess>
#include <QScopeGuard>

namespace sightline::test {

class WaylandTest : public QObject {
    Q_OBJECT

private slots:
    /// No TestWindow, which waits for the keyboard: a headless compositor has none.
    void theWindowDrawsPicksAndLooks() {
        if (qEnvironmentVariableIsSet("WAYLAND_DISPLAY") && !qEnvironmentVariableIsSet("DISPLAY"))
            QCOMPARE(QGuiApplication::platformName(), "wayland");
        MainWindow window;
        const Editor& editor = window.editor();
        Viewport& viewport = editor.viewport;
        Scene scene;
        Node& cube = scene.nodes.edit(addBlock(scene, {0, -1, 0}, glm::dvec3(2)));
        cube.parts[0].material = std::make_shared<const Material>(Material{.color = {1, 0, 1, 1}, .unlit = true});
        editor.document.reset(scene);
        editor.viewpoint.startWith(Preset{.camera = {.rig = Fps{{0, 0, 6}}}});
        window.resize(900, 560);
        window.show();
        QVERIFY(QTest::qWaitForWindowExposed(&window, 30'000));
        QTRY_VERIFY_WITH_TIMEOUT(viewport.atRest(), 120'000);

        const QPoint onCube = viewport.rect().center() + QPoint(20, -20);
        const QColor seen = viewport.grab().toImage().pixelColor(onCube);
        QVERIFY2(seen.red() > 200 && seen.green() < 60 && seen.blue() > 200, qPrintable(seen.name()));
        QTest::mouseClick(&viewport, Qt::LeftButton, {}, onCube);
        QCOMPARE(editor.document.selection().nodes, std::vector{cube.id});

        QTest::mousePress(&viewport, Qt::RightButton, {}, onCube);
        const QPointF to = onCube + QPoint(100, 0);
        QMouseEvent move(QEvent::MouseMove, to, viewport.mapToGlobal(to), Qt::NoButton, Qt::RightButton, {});
        QCoreApplication::sendEvent(&viewport, &move);
        QTest::mouseRelease(&viewport, Qt::RightButton, {}, to.toPoint());
        VERIFY_CLOSE(std::get<Fps>(editor.viewpoint.destination().rig).yaw, -10.0, 1e-9); // 0.1 degrees a pixel
        QCOMPARE(editor.actions.find("camera.capture")->isCheckable(), QGuiApplication::platformName() != "wayland");
    }

    void soItDoesUnderWeston() {
        const QTemporaryDir runtime;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.remove("DISPLAY");
        environment.insert("XDG_RUNTIME_DIR", runtime.path());
        environment.insert("WAYLAND_DISPLAY", "compositor");
        environment.insert("QT_QPA_PLATFORM", "wayland");
        QProcess weston;
        weston.setProcessEnvironment(environment);
        weston.start("weston",
                     {"--backend=headless-backend.so", "--socket=compositor", "--no-config", "--idle-time=0"});
        QVERIFY2(weston.waitForStarted(), "weston is not installed");
        const auto stop = qScopeGuard([&] {
            weston.terminate();
            weston.waitForFinished();
        });
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(runtime.filePath("compositor")), 30'000);

        QProcess child;
        child.setProcessEnvironment(environment);
        child.start(QCoreApplication::applicationFilePath(), {"ui/wayland", "theWindowDrawsPicksAndLooks"});
        QVERIFY(child.waitForFinished(250'000));
        VERIFY_CONTAINS(child.readAllStandardOutput(), "3 passed, 0 failed");
        QCOMPARE(child.exitStatus(), QProcess::NormalExit);
    }
};

SIGHTLINE_TEST(WaylandTest)

} // namespace sightline::test

#include "wayland_test.moc"
