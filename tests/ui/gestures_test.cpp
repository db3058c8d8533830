#include "core/scene/paths.h"
#include "tests/ui/tools_window.h"
#include "ui/paths/path_player.h"
#include "ui/paths/timeline_track.h"
#include "ui/shell/tasks.h"
#include "ui/shell/workspace.h"

#include <QDockWidget>
#include <QUndoStack>

namespace sightline::test {

/// What is an undo step, and what is none.
class GesturesTest : public QObject {
    Q_OBJECT

    static constexpr NodeId block = 1;
    static constexpr PresetId bare = 2;

    Scratch m_scratch;
    const std::filesystem::path m_model = m_scratch.write("wall.obj", "v 0 0 -9\nv 2 0 -9\nv 0 2 -9\nf 1 2 3\n");
    std::optional<ToolsWindow> m_app;

    const Scene& scene() const { return m_app->document.scene(); }
    QUndoStack& history() const { return m_app->document.undoStack(); }

    /// An import ends between `begin` and `end`, which together change `value`.
    void verifyTwoSteps(const std::function<void()>& begin, const std::function<void()>& end,
                        const std::function<double()>& value) {
        const double before = value();
        begin();
        const double underWay = value();
        QVERIFY(underWay != before);
        m_app->editor.session.import({m_model});
        QTRY_VERIFY_WITH_TIMEOUT(m_app->editor.tasks.idle(), 60'000);
        QCOMPARE(value(), underWay);
        end();
        m_app->settle();
        VERIFY_CLOSE(value(), underWay, 1e-9);
        QCOMPARE(history().count(), 2);
        history().undo();
        QCOMPARE(value(), before);
        QCOMPARE(history().undoText(), "Import wall.obj");
    }

private slots:
    void initTestCase() { m_app.emplace(); }
    void cleanupTestCase() { m_app.reset(); }

    void init() {
        Scene scene;
        addBlock(scene, {0, 0, 0});
        const std::vector<PresetId> keys =
            scene.cameras.add({{.name = "Front", .camera = {.rig = Orbit{{0, 1, 5}}}},
                               {.name = "Bare", .camera = {.rig = Orbit{{5, 1, 0}}}, .hidden = {{block}}},
                               {.name = "Back", .camera = {.rig = Orbit{{0, 1, -5}}}}});
        addPath(scene.cameras, "Path", keys);
        m_app->show(scene, {.rig = Orbit{{6, 8, 7}}});
    }

    void aGizmoDragOutlastsAnImport() {
        m_app->document.select({{block}});
        m_app->trigger("tool.move");
        const glm::dvec2 to = m_app->pixelOf({1, 0, 0});
        verifyTwoSteps([&] { m_app->pull(m_app->pixelOf({0, 0, 0}), to); },
                       [&] { m_app->mouse(QEvent::MouseButtonRelease, to); },
                       [&] { return m_app->worldOf(block)[3].x; });
    }

    void aScrubbedFieldOutlastsAnImport() {
        m_app->document.select({{block}});
        auto* dock = m_app->window.findChild<QDockWidget*>("objectDock");
        dock->raise();
        auto* field = dock->findChild<NumberField*>("Position X");
        QTRY_VERIFY(field->isVisible());
        verifyTwoSteps(
            [&] {
                QTest::mousePress(field, Qt::LeftButton, {}, {10, 8});
                QTest::mouseMove(field, {40, 8});
            },
            [&] { QTest::mouseRelease(field, Qt::LeftButton, {}, {40, 8}); },
            [&] { return m_app->worldOf(block)[3].x; });
    }

    void pilotingOutlastsAnImport() {
        m_app->viewpoint.pilot(1);
        m_app->settle();
        verifyTwoSteps([&] { m_app->pull({60, 300}, {160, 300}); },
                       [&] { m_app->mouse(QEvent::MouseButtonRelease, {160, 300}); },
                       [&] { return scene().cameras.find(1)->camera.pose().position.x; });
    }

    void aKeyDragOutlastsAnImport() {
        m_app->trigger("path.rewind");
        auto* track = m_app->window.findChild<TimelineTrack*>();
        QTRY_VERIFY(track->isVisible() && track->width() > 400);
        const QPoint to = track->pointAt(3).toPoint();
        verifyTwoSteps(
            [&] {
                QTest::mousePress(track, Qt::LeftButton, {}, track->pointAt(2).toPoint());
                QTest::mouseMove(track, to);
            },
            [&] { QTest::mouseRelease(track, Qt::LeftButton, {}, to); },
            [&] { return scene().cameras.paths[0].keys[0].seconds; });
    }

    void watchingIsNoEdit() {
        m_app->trigger("preset.save");
        history().undo();
        const Scene before = scene();
        const auto blockIsHit = [&] { return m_app->viewpoint.picker().cast({{0, 5, 0}, -yUp}, 10).has_value(); };
        m_app->trigger("preset.recall2");
        QVERIFY(m_app->document.isHidden(block) && !blockIsHit());
        QVERIFY(m_app->viewpoint.capture().hidden == scene().cameras.find(bare)->hidden);
        auto* player = m_app->window.findChild<PathPlayer*>();
        player->seek(1);
        QTRY_VERIFY(blockIsHit());
        player->seek(3);
        QVERIFY(!blockIsHit());
        QVERIFY(scene() == before && history().canRedo() && !m_app->window.isWindowModified());
    }
};

SIGHTLINE_TEST(GesturesTest)

} // namespace sightline::test

#include "gestures_test.moc"
