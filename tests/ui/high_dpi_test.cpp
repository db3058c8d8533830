#include "tests/ui/tools_window.h"

#include <QProcess>

namespace sightline::test {

class HighDpiTest : public QObject {
    Q_OBJECT

private slots:
    void aSmallCubeInTheCornerIsPicked() {
        ToolsWindow window;
        QCOMPARE(window.viewport.devicePixelRatio(), qEnvironmentVariable("QT_SCALE_FACTOR", "1").toDouble());
        window.window.resize(900, 500);
        const Camera camera{.rig = Ortho2d{Plane::Front, {0, 0, 0}, 10}};
        window.show({}, camera);
        const Projection view = window.view();
        const double side = 8 * view.metresPerPixel(0);
        Scene scene;
        Node& cube =
            scene.nodes.edit(addBlock(scene, view.unproject(view.size - glm::dvec2(50, 90), 0), glm::dvec3(side)));
        cube.parts[0].material = std::make_shared<const Material>(Material{.color = {1, 0, 1, 1}, .unlit = true});
        window.show(scene, camera);

        // The click goes where the cube is seen in the device's own pixels.
        const QImage picture = window.viewport.grab().toImage();
        QRect seen;
        for (int y = 0; y < picture.height(); ++y)
            for (int x = 0; x < picture.width(); ++x)
                if (const QRgb color = picture.pixel(x, y);
                    qRed(color) > 200 && qGreen(color) < 60 && qBlue(color) > 200)
                    seen |= QRect(x, y, 1, 1);
        VERIFY_CLOSE(seen.width() / picture.devicePixelRatio(), 8.0, 2);
        const QPoint middle = seen.center() / picture.devicePixelRatio();
        QTest::mouseClick(&window.viewport, Qt::LeftButton, {}, middle + QPoint(8, 0));
        QVERIFY(window.selected().empty());
        QTest::mouseClick(&window.viewport, Qt::LeftButton, {}, middle);
        QCOMPARE(window.selected(), std::vector{cube.id});
        QCOMPARE(window.viewport.snapshot({.camera = camera}, {640, 480}).size(), QSize(640, 480));
    }

    void soItIsAtOtherScales() {
        for (const char* scale : {"1.25", "2"}) {
            QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
            environment.insert("QT_SCALE_FACTOR", scale);
            QProcess child;
            child.setProcessEnvironment(environment);
            child.start(QCoreApplication::applicationFilePath(), {"ui/high_dpi", "aSmallCubeInTheCornerIsPicked"});
            QVERIFY(child.waitForFinished(250'000));
            VERIFY_CONTAINS(child.readAllStandardOutput(), "3 passed, 0 failed");
        }
    }
};

SIGHTLINE_TEST(HighDpiTest)

} // namespace sightline::test

#include "high_dpi_test.moc"
