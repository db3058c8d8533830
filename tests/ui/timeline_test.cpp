#include "core/render/frame_options.h"
#include "tests/support/rendered.h"
#include "tests/support/window.h"
#include "ui/paths/path_layer.h"
#include "ui/paths/timeline_track.h"

#include <QComboBox>
#include <QDockWidget>
#include <QUndoStack>

namespace sightline::test {

class TimelineTest : public QObject {
    Q_OBJECT

    std::optional<TestWindow> m_app;
    PathPlayer* m_player = nullptr;
    TimelineTrack* m_track = nullptr;

    const CameraPath& path() const { return *m_player->path(); }
    QPoint keyPoint(double seconds) const { return m_track->pointAt(seconds).toPoint(); }
    std::vector<PresetId> order() const {
        std::vector<PresetId> presets;
        for (const PathKey& key : path().keys)
            presets.push_back(key.preset);
        return presets;
    }
    void dragTo(const QPoint& from, const QPoint& to) const {
        QTest::mousePress(m_track, Qt::LeftButton, {}, from);
        for (const QPoint& at : {(from + to) / 2, to})
            QTest::mouseMove(m_track, at);
    }

private slots:
    void initTestCase() {
        m_app.emplace();
        m_player = m_app->window.findChild<PathPlayer*>();
        m_track = m_app->window.findChild<TimelineTrack*>();
        QVERIFY(!m_track->isVisible());
    }

    /// A new path through Front, Right and Bare, at 0, 2 and 4 s.
    void init() {
        m_app->show(wallAndCrate(), {.rig = Fps{{1, 2, 6}}});
        m_app->trigger("path.new");
        QTRY_VERIFY(m_track->isVisible() && m_track->width() > 400);
        QCOMPARE(order(), std::vector<PresetId>({1, 2, 3}));
    }

    void cleanupTestCase() { m_app.reset(); }

    void aPathFollowsTheOrderOfSelecting() {
        m_app->document.select({.presets = {3, 2}});
        m_app->trigger("path.new");
        QCOMPARE(path().name, "Path 2");
        QCOMPARE(order(), std::vector<PresetId>({3, 2}));
        m_app->trigger("path.delete");
        QCOMPARE(path().name, "Path");
    }

    void scrubbingMovesTheCameraAndEditsNothing() {
        m_app->viewpoint.pilot(2);
        const Scene before = m_app->document.scene();
        const QPoint onRuler(keyPoint(2).x(), 5);
        dragTo({keyPoint(0.5).x(), 5}, onRuler);
        QTest::mouseRelease(m_track, Qt::LeftButton, {}, onRuler);
        VERIFY_CLOSE(m_app->viewpoint.camera().pose().position, glm::dvec3(2, 0, 0), 0.01);
        QVERIFY(m_app->document.scene() == before);
    }

    void aLegHidesWhatItsKeyHides() {
        m_app->trigger("path.loop");
        m_player->seek(3);
        QVERIFY(!m_app->document.isHidden(2));
        m_player->seek(5);
        QVERIFY(m_app->document.isHidden(2));
    }

    void playingEndsOnTheLastKey() {
        m_app->type("Duration", "0.2");
        VERIFY_CLOSE(path().keys[0].seconds, 0.1, 1e-12);
        m_app->trigger("path.play");
        QVERIFY(m_player->playing());
        QTRY_VERIFY_WITH_TIMEOUT(!m_player->playing(), 60'000);
        VERIFY_CLOSE(m_app->viewpoint.camera().pose().position, glm::dvec3(0), 1e-12);
    }

    void movingTheCameraStopsALoop() {
        m_app->trigger("path.loop");
        m_app->trigger("path.play");
        m_app->viewpoint.setCamera({.rig = Fps{{9, 9, 9}}});
        QVERIFY(!m_player->playing());
    }

    void draggingAKeyIsOneStepAndEscapeCancels() {
        const CameraPath before = path();
        dragTo(keyPoint(2), keyPoint(3));
        QVERIFY(path() != before);
        QTest::keyClick(m_track, Qt::Key_Escape);
        QTest::mouseRelease(m_track, Qt::LeftButton, {}, keyPoint(3));
        QCOMPARE(path(), before);

        const QPoint to = keyPoint(1);
        dragTo(keyPoint(4), to);
        QTest::mouseRelease(m_track, Qt::LeftButton, {}, to);
        QCOMPARE(order(), std::vector<PresetId>({1, 3, 2}));
        VERIFY_CLOSE(path().keys[0].seconds, 1.0, 1e-9);
        m_app->document.undoStack().undo();
        QCOMPARE(path(), before);
    }

    void everyEditIsUndone() {
        const Scene before = m_app->document.scene();
        QTest::mouseClick(m_track, Qt::LeftButton, {}, keyPoint(2));
        m_app->type("Time to next key", "3,5");
        QTest::keyClick(m_app->window.findChild<QComboBox*>("Easing"), Qt::Key_Down);
        QCOMPARE(path().keys[1], (PathKey{2, 3.5, Easing::In}));
        m_app->trigger("path.addView");
        m_app->trigger("path.keyEarlier");
        QCOMPARE(order(), std::vector<PresetId>({1, 4, 2, 3}));
        QTest::keyClick(m_track, Qt::Key_Delete);
        QCOMPARE(order(), std::vector<PresetId>({1, 2, 3}));
        m_app->trigger("path.constantSpeed");
        m_app->trigger("path.loop");
        QVERIFY(path().constantSpeed && path().loop);
        for (int step = 0; step < 7; ++step)
            m_app->document.undoStack().undo();
        QVERIFY(m_app->document.scene() == before);
    }

    void theCurveFollowsItsKeys() {
        PathLayer layer(m_app->viewport, *m_player, *m_app->window.findChild<QDockWidget*>("timelineDock"));
        const auto end = [&] {
            Overlays overlays;
            layer.addTo(overlays, m_app->viewport.activePane());
            return overlays.lines.at(0)->back().position;
        };
        VERIFY_CLOSE(end(), glm::dvec3(0), 1e-12);
        Transaction drag(m_app->document);
        drag.preview([](Scene& scene) { scene.cameras.edit(3).camera.rig = Fps{{0, 3, 1}}; });
        VERIFY_CLOSE(end(), glm::dvec3(0, 3, 1), 1e-12);
    }

    void aTurntableCirclesTheSelection() {
        m_app->document.select({.nodes = {2}});
        m_app->trigger("path.turntable");
        QVERIFY(path().loop);
        m_player->seek(4.4);
        const Projection view = m_app->viewpoint.view();
        VERIFY_CLOSE(view.project({0, 0, -3}), view.size / 2.0, 1e-6);
    }
};

SIGHTLINE_TEST(TimelineTest)

} // namespace sightline::test

#include "timeline_test.moc"
