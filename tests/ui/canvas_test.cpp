#include "tests/render/driver_faults.h"
#include "tests/ui/hands.h"
#include "ui/viewport/gl_canvas.h"

#include <QLabel>
#include <QOffscreenSurface>
#include <QProcess>
#include <QSignalSpy>
#include <QUndoStack>

#include <future>

namespace sightline::test {

/// The two routes of OpenGL's picture into a window, and what happens when they fail.
class CanvasTest : public QObject {
    Q_OBJECT

    static constexpr std::array routes{GlRoute::Composed, GlRoute::Copied};

    /// A window of its own, in which a cube is seen from `x` metres to the right.
    struct CubeCanvas {
        explicit CubeCanvas(GlRoute route) : canvas(new GlCanvas(&window, route)) {
            window.resize(200, 120);
            canvas->resize(window.size());
            lookFrom(3);
            window.show();
        }

        void lookFrom(double x) const {
            const Projection view = projectionOf({.rig = Orbit{{x, 2, 4}}}, {200, 120}, renderScene->bounds);
            canvas->setDrawings({{0, canvas->rect(), renderScene, view, {}}});
        }
        QImage finishedPicture() const {
            if (!QTest::qWaitFor([this] { return canvas->finished(); }, 60'000))
                return {};
            return canvas->grab().toImage().convertToFormat(QImage::Format_RGB32);
        }

        RenderScenePtr renderScene = flatten(sceneOfBlocks({{glm::dvec3(-1), glm::dvec3(1)}}));
        QWidget window;
        GlCanvas* canvas;
    };

    /// Really takes its context away: Qt makes a new one for a widget that changes windows, and cannot enter one
    /// whose surface is gone.
    static void takeContextOf(GlCanvas& canvas, QWidget& otherWindow) {
        if (auto* surface = canvas.findChild<QOffscreenSurface*>())
            surface->destroy();
        canvas.setParent(&otherWindow);
        canvas.show();
        otherWindow.show();
    }

private slots:
    void bothRoutesShowTheSamePicture() {
        const QImage composed = CubeCanvas(GlRoute::Composed).finishedPicture();
        QCOMPARE(CubeCanvas(GlRoute::Copied).finishedPicture(), composed);
        QVERIFY(qGray(composed.pixel(2, 2)) > qGray(composed.pixel(2, 117))); // The sky is at the top.
        QVERIFY(qGray(composed.pixel(100, 60)) > qGray(composed.pixel(2, 2)) + 40);
    }

    void linesCanBeWiderThanAPixel() {
        for (const GlRoute route : routes) {
            const CubeCanvas cube(route);
            cube.finishedPicture();
            const Lines line = std::make_shared<std::vector<LineVertex>>(
                std::vector<LineVertex>{{{-9, 0, 0}, {255, 0, 0, 255}}, {{9, 0, 0}, {255, 0, 0, 255}}});
            const QImage picture =
                cube.canvas
                    ->snapshot(std::make_shared<RenderScene>(), projectionOf({}, {9, 9}),
                               {.settings = {.samples = 1}, .overlays = {.lines = {line}, .pixelRatio = 3}})
                    .get();
            for (int y = 0; y < 9; ++y)
                QCOMPARE(qRed(picture.pixel(4, y)) == 255, y >= 3 && y <= 5);
        }
    }

    void thePictureComesBackWithANewContext() {
        for (const GlRoute route : routes) {
            QWidget otherWindow;
            otherWindow.resize(200, 120);
            const CubeCanvas cube(route);
            const QSignalSpy restarts(cube.canvas, &GlCanvas::restarted);
            const QSignalSpy frames(cube.canvas, &GlCanvas::frameShown);
            QTRY_VERIFY_WITH_TIMEOUT(!frames.isEmpty(), 60'000);
            const QImage before = cube.finishedPicture();
            takeContextOf(*cube.canvas, otherWindow);
            cube.lookFrom(-3);
            QTRY_COMPARE_WITH_TIMEOUT(restarts.count(), 1, 60'000);
            VERIFY_CONTAINS(restarts[0][0].toString(), "context was lost");
            QVERIFY(cube.finishedPicture() != before);
            cube.lookFrom(3);
            QCOMPARE(cube.finishedPicture(), before);
            QCOMPARE(restarts.count(), 1);
        }
    }

    void aDriverThatKeepsFailingIsGivenUp() {
        for (const GlRoute route : routes) {
            const CubeCanvas cube(route);
            cube.finishedPicture();
            const auto snapshot = [&] {
                return cube.canvas->snapshot(cube.renderScene, projectionOf({}, {9, 9}), {}).get();
            };
            resetDriverDuringNextPicture();
            QVERIFY(snapshot().isNull());
            resetDriverDuringNextPicture();
            QTRY_VERIFY_WITH_TIMEOUT(cube.canvas->findChild<QLabel*>(), 60'000);
            VERIFY_CONTAINS(cube.canvas->findChild<QLabel*>()->text(), "update the driver");
            cube.lookFrom(0);
            QVERIFY(cube.canvas->finished() && snapshot().isNull());
        }
    }

    void aResetInTheMiddleOfADragLosesNothing() {
        HandsOnWindow hands;
        hands.showCube({});
        hands.document.edit("Rename", [](Scene& scene) { scene.nodes.edit(1).name = "Unsaved"; });
        hands.settle();
        const auto picture = [&] { return hands.viewport.findChild<GlCanvas*>()->grab().toImage(); };
        const QImage before = picture();
        resetDriverDuringNextPicture();
        QTest::mousePress(&hands.viewport, Qt::LeftButton, {}, {100, 300});
        hands.move({200, 300}, Qt::LeftButton);
        QTRY_VERIFY_WITH_TIMEOUT(hands.lastMessage().contains("save and restart"), 60'000);
        QTest::keyClick(&hands.viewport, Qt::Key_Escape);
        hands.settle();
        QCOMPARE(picture(), before);
        QCOMPARE(hands.document.scene().nodes[1].name, "Unsaved");
        QVERIFY(hands.document.undoStack().canUndo());
    }

    void aSlowPictureDoesNotHoldUpTheWindow() {
        std::promise<void> go;
        const std::shared_future<void> gone = go.get_future();
        int drawn = 0;
        int planned = 0;
        const auto plan = [&](QSize) -> GlSurface::Job {
            ++planned;
            return [gone](Renderer&, unsigned) {
                return gone.wait_for(std::chrono::minutes(1)) == std::future_status::ready;
            };
        };
        const auto surface = GlSurface::copied({plan, [&](bool) { ++drawn; }, [] {}, [](const QString&) {}});
        surface->widget().show();
        QTRY_COMPARE_WITH_TIMEOUT(planned, 1, 60'000);
        surface->requestFrame();
        surface->requestFrame();
        auto snapshot = surface->take([](Renderer&) { return QImage(3, 2, QImage::Format_RGB32); });
        QTest::qWait(200);
        QVERIFY(planned == 1 && drawn == 0);
        go.set_value();
        QCOMPARE(snapshot.get().size(), QSize(3, 2));
        QTRY_VERIFY_WITH_TIMEOUT(planned >= 2 && drawn == planned, 60'000);
    }

    void theEditorWorksWithOrWithoutOpenGl() {
        HandsOnWindow hands;
        hands.showCube({});
        hands.drag({100, 300}, {200, 320});
        QVERIFY(hands.viewpoint.destination() != Camera{});
        const auto* failure = hands.viewport.findChild<QLabel*>("viewportFailure");
        QCOMPARE(hands.viewport.snapshot({}, {8, 8}).isNull(), failure != nullptr);
        qInfo() << (failure ? failure->text() : "It draws.");
    }

    void withNoUsableOpenGlItSaysWhatToInstall() {
        for (const auto& [name, value] :
             {std::pair{"QT_XCB_GL_INTEGRATION", "none"}, {"MESA_GL_VERSION_OVERRIDE", "2.1"}}) {
            QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
            environment.insert(name, value);
            QProcess child;
            child.setProcessEnvironment(environment);
            child.start(QCoreApplication::applicationFilePath(), {"ui/canvas", "theEditorWorksWithOrWithoutOpenGl"});
            QVERIFY(child.waitForFinished(250'000));
            const QString output = child.readAllStandardOutput();
            VERIFY_CONTAINS(output, "3 passed, 0 failed");
            VERIFY_CONTAINS(output, "install Mesa");
        }
    }
};

SIGHTLINE_TEST(CanvasTest)

} // namespace sightline::test

#include "canvas_test.moc"
