#include "tests/ui/hands.h"

namespace sightline::test {

/// The default controls of each mode, with real events.
class DefaultControlsTest : public QObject {
    Q_OBJECT

    std::unique_ptr<HandsOnWindow> m_hands;
    const Camera m_fps{.rig = Fps{{0, 0, 8}}};
    const Camera m_orbit{.rig = Orbit{{0, 0, 8}}};
    const Camera m_flat{.rig = Ortho2d{.height = 6}};
    const glm::dvec3 m_spot{0.6, -0.5, 1};

    HandsOnWindow& on(const Camera& camera) {
        m_hands->document.select({});
        m_hands->viewpoint.startWith(Preset{.camera = camera});
        m_hands->viewport.setFocus();
        return *m_hands;
    }

private slots:
    void initTestCase() {
        m_hands = std::make_unique<HandsOnWindow>();
        m_hands->showCube({});
    }
    void cleanupTestCase() { m_hands.reset(); }

    void functionKeysSwitchModes() {
        HandsOnWindow& hands = on(m_orbit);
        for (const auto& [key, mode] :
             {std::pair{Qt::Key_F5, Mode::Fps}, {Qt::Key_F7, Mode::Ortho2d}, {Qt::Key_F6, Mode::Orbit}}) {
            QTest::keyClick(&hands.viewport, key);
            QCOMPARE(hands.viewpoint.camera().mode(), mode);
        }
        QCOMPARE(hands.viewpoint.camera(), m_orbit);
        VERIFY_CONTAINS(hands.viewport.hint(), "Left drag: orbit");
    }

    void lookingTurnsByWhatTheHandMoved() {
        for (const Qt::MouseButton button : {Qt::LeftButton, Qt::RightButton}) {
            HandsOnWindow& hands = on(m_fps);
            QTest::mousePress(&hands.viewport, button, {}, {200, 300});
            for (int step = 1; step <= 10; ++step) // The pointer is never warped, as on Wayland.
                hands.move({200.0 + 10 * step, 300.0 - 5 * step}, button);
            QCOMPARE(hands.viewport.cursor().shape(), Qt::BlankCursor);
            QTest::mouseRelease(&hands.viewport, button, {}, {300, 250});
            VERIFY_CLOSE(hands.angles().yaw, -10.0, 1e-9);
            VERIFY_CLOSE(hands.angles().pitch, 5.0, 1e-9);
            QCOMPARE(hands.eye(), glm::dvec3(0, 0, 8));
            QCOMPARE(hands.viewport.cursor().shape(), Qt::ArrowCursor);
        }
    }

    void fpsKeysMoveAndRoll() {
        HandsOnWindow& hands = on(m_fps);
        for (const auto& [key, way] : {std::pair{Qt::Key_W, glm::dvec3(0, 0, -1)},
                                       {Qt::Key_Down, {0, 0, 1}},
                                       {Qt::Key_A, {-1, 0, 0}},
                                       {Qt::Key_D, {1, 0, 0}},
                                       {Qt::Key_Q, {0, -1, 0}},
                                       {Qt::Key_E, {0, 1, 0}}})
            VERIFY_CLOSE(glm::normalize(hands.hold(key)), way, 1e-9);
        hands.hold(Qt::Key_Z);
        QVERIFY(hands.angles().roll > 0);
        hands.trigger("camera.level");
        QCOMPARE(hands.angles().roll, 0.0);
    }

    void theFpsWheelZoomsTheLensOrChangesTheSpeed() {
        HandsOnWindow& hands = on({.rig = Fps{}, .lens = {.fov = 70}});
        hands.wheel({300, 300}, 3 * 120);
        QCOMPARE(hands.viewpoint.destination().lens.fov, 67.0);
        hands.wheel({300, 300}, -9 * 120);
        QCOMPARE(hands.viewpoint.destination().lens.fov, 70.0);

        QTest::mousePress(&hands.viewport, Qt::RightButton, {}, {300, 300});
        hands.wheel({300, 300}, 120, Qt::RightButton);
        QTest::mouseRelease(&hands.viewport, Qt::RightButton, {}, {300, 300});
        QCOMPARE(hands.viewpoint.destination().lens.fov, 70.0);
        QVERIFY(hands.viewpoint.controls().fps.speed > 2.5);
    }

    void orbitTurnsAboutTheSurfaceAndEscapeCancels() {
        HandsOnWindow& hands = on(m_orbit);
        const QPoint start = hands.pointOf(m_spot);
        QTest::mousePress(&hands.viewport, Qt::LeftButton, {}, start);
        hands.move(start + QPoint(100, 50), Qt::LeftButton);
        VERIFY_CLOSE(*hands.viewpoint.active().pivot(), m_spot, 0.01);
        VERIFY_CLOSE(hands.pixelOf(m_spot), hands.exact(start), 1);
        VERIFY_CLOSE(hands.angles().yaw, -30.0, 1e-9);
        VERIFY_CLOSE(hands.angles().pitch, -15.0, 1e-9);
        QTest::keyClick(&hands.viewport, Qt::Key_Escape);
        hands.move(start + QPoint(120, 50), Qt::LeftButton);
        QTest::mouseRelease(&hands.viewport, Qt::LeftButton, {}, start);
        QCOMPARE(hands.viewpoint.camera(), m_orbit);
        QVERIFY(hands.document.selection().empty());
    }

    void orbitFliesOnlyWhileTheRightButtonIsHeld() {
        HandsOnWindow& hands = on(m_orbit);
        QCOMPARE(hands.hold(Qt::Key_W), glm::dvec3(0));
        QTest::mousePress(&hands.viewport, Qt::RightButton, {}, {300, 300});
        VERIFY_CLOSE(glm::normalize(hands.hold(Qt::Key_W)), glm::dvec3(0, 0, -1), 1e-9);
        QTest::mouseRelease(&hands.viewport, Qt::RightButton, {}, {300, 300});
        VERIFY_CLOSE(std::get<Orbit>(hands.viewpoint.camera().rig).distance(), 8.0, 1e-9);
    }

    void everyModePansWithTheMiddleButtonOrShift() {
        for (const Camera& camera : {m_fps, m_orbit, m_flat}) {
            HandsOnWindow& hands = on(camera);
            const QPoint start = hands.pointOf(m_spot);
            hands.drag(start, start + QPoint(60, -40), Qt::MiddleButton);
            hands.drag(start + QPoint(60, -40), start + QPoint(90, 10), Qt::LeftButton, Qt::ShiftModifier);
            VERIFY_CLOSE(hands.pixelOf(m_spot), hands.exact(start + QPoint(90, 10)), 1);
        }
    }

    void shiftDragLooksWhileAKeyMoves() {
        HandsOnWindow& hands = on(m_fps);
        QTest::keyPress(&hands.viewport, Qt::Key_W);
        hands.drag({200, 300}, {300, 300}, Qt::LeftButton, Qt::ShiftModifier);
        QTest::keyRelease(&hands.viewport, Qt::Key_W);
        VERIFY_CLOSE(hands.angles().yaw, -10.0, 1e-9);
    }

    void a2dViewPansAndRotates() {
        HandsOnWindow& hands = on(m_flat);
        const QPoint middle = hands.pointOf({0, 0, 0});
        hands.drag(middle + QPoint(200, 0), middle + QPoint(0, -200), Qt::RightButton);
        VERIFY_CLOSE(hands.angles().roll, -90.0, 0.5);
        const QPoint start = hands.pointOf(m_spot);
        hands.drag(start, start + QPoint(70, 30));
        VERIFY_CLOSE(hands.pixelOf(m_spot), hands.exact(start + QPoint(70, 30)), 1);
        VERIFY_CLOSE(glm::normalize(hands.hold(Qt::Key_W)), glm::dvec3(1, 0, 0), 0.01);
        const double before = hands.angles().roll;
        hands.hold(Qt::Key_Q);
        QVERIFY(hands.angles().roll > before);
    }

    void fineWheelEventsZoomAsFarAsOneNotch() {
        for (const Camera& camera : {m_fps, m_orbit, m_flat}) {
            const QPoint at = on(camera).pointOf(m_spot);
            on(camera).wheel(at, 120);
            const Camera coarse = m_hands->viewpoint.destination();
            HandsOnWindow& hands = on(camera);
            for (int event = 0; event < 30; ++event)
                hands.wheel(at, event % 2 == 0 ? 8 : 0);
            hands.stop();
            QVERIFY(coarse != camera);
            VERIFY_CLOSE(hands.viewpoint.view().project({1, 1, 1}),
                         projectionOf(coarse, hands.viewpoint.view().size).project({1, 1, 1}), 1e-3);
            if (camera.mode() != Mode::Fps)
                VERIFY_CLOSE(hands.pixelOf(m_spot), hands.exact(at), 1);
        }
    }

    void aTrackpadPansAndPinches() {
        HandsOnWindow& hands = on(m_flat);
        const QPoint at = hands.pointOf(m_spot);
        QWheelEvent scroll(at, at, {30, -20}, {90, -60}, {}, {}, Qt::ScrollUpdate, false);
        QApplication::sendEvent(&hands.viewport, &scroll);
        VERIFY_CLOSE(hands.pixelOf(m_spot), hands.exact(at + QPoint(30, -20)), 1);
        QNativeGestureEvent pinch(Qt::ZoomNativeGesture, QPointingDevice::primaryPointingDevice(), 2, at, at, at, 0.5,
                                  {});
        QApplication::sendEvent(&hands.viewport, &pinch);
        VERIFY_CLOSE(*hands.viewpoint.destination().orthographicHeight(), 4.0, 1e-9);
    }

    void aDoubleClickGoesToThePoint() {
        for (const Camera& camera : {m_fps, m_orbit, m_flat}) {
            HandsOnWindow& hands = on(camera);
            const QPoint at = hands.pointOf(m_spot);
            QTest::mouseDClick(&hands.viewport, Qt::LeftButton, {}, at);
            QTest::mouseRelease(&hands.viewport, Qt::LeftButton, {}, at);
            hands.stop();
            VERIFY_CLOSE(hands.pixelOf(m_spot), hands.viewport.activePane().view.size / 2.0, 2);
        }
    }

    void aClickOnTheFloorWalksThere() {
        HandsOnWindow& hands = on({.rig = Fps{{0, 2.7, 0.9}, 0, -60}});
        hands.trigger("camera.walk");
        hands.stop();
        QTest::mouseClick(&hands.viewport, Qt::LeftButton, {}, hands.pointOf({0.3, 1, -0.4}));
        VERIFY_CLOSE(hands.eye(), glm::dvec3(0.3, 2.7, -0.4), 0.02);
        hands.trigger("camera.walk");
    }

    void aCapturedMouseLooksUntilEscape() {
        HandsOnWindow& hands = on(m_fps);
        const QPoint middle = hands.viewport.rect().center();
        QTest::keyClick(&hands.viewport, Qt::Key_QuoteLeft);
        QCOMPARE(QWidget::mouseGrabber(), &hands.viewport);
        hands.move(middle, {});
        QCOMPARE(hands.viewpoint.camera(), m_fps);
        hands.move(middle + QPoint(50, 0), {});
        QTest::keyClick(&hands.viewport, Qt::Key_Escape);
        VERIFY_CLOSE(hands.angles().yaw, -5.0, 1e-9);
        QVERIFY(!hands.viewport.captured() && !QWidget::mouseGrabber());
    }

    void keysNeitherRepeatNorStick() {
        HandsOnWindow& hands = on(m_fps);
        QTest::keyPress(&hands.viewport, Qt::Key_W);
        QKeyEvent repeat(QEvent::KeyRelease, Qt::Key_W, {}, "w", true);
        QApplication::sendEvent(&hands.viewport, &repeat);
        QCOMPARE(hands.viewpoint.active().held().move.x, 1.0);
        hands.viewport.clearFocus();
        QCOMPARE(hands.viewpoint.active().held(), HeldKeys{});

        QKeyEvent command(QEvent::KeyPress, Qt::Key_S, Qt::MetaModifier);
        QApplication::sendEvent(&hands.viewport, &command);
        QCOMPARE(hands.viewpoint.active().held(), HeldKeys{});
    }
};

SIGHTLINE_TEST(DefaultControlsTest)

} // namespace sightline::test

#include "controls_test.moc"
