#include "core/camera/framing.h"
#include "core/document/document.h"
#include "core/scene/demo.h"
#include "tests/support/test.h"
#include "ui/navigation/view_cube.h"
#include "ui/viewport/keymap.h"
#include "ui/viewport/viewpoint.h"
#include "ui/viewport/viewport.h"
#include "ui/widgets/messages.h"

#include <QApplication>
#include <QRandomGenerator>
#include <QUndoStack>
#include <QWheelEvent>

namespace sightline::test {

/// Someone who presses everything in any order, with no pictures drawn in between.
class RandomHands {
public:
    RandomHands() {
        document.reset(demoScene());
        viewpoint.startWith({});
        viewport.addOverlay(new ViewCube(viewport, viewpoint));
        viewport.show();
    }

    void act() {
        const int kind = below(100);
        if (kind < 35)
            moveMouse();
        else if (kind < 50)
            toggleButton(oneOf({Qt::LeftButton, Qt::LeftButton, Qt::MiddleButton, Qt::RightButton, Qt::BackButton}));
        else if (kind < 68)
            toggleKey(oneOf({Qt::Key_W, Qt::Key_A, Qt::Key_S, Qt::Key_D, Qt::Key_Q, Qt::Key_E, Qt::Key_Z, Qt::Key_X,
                             Qt::Key_C, Qt::Key_Space, Qt::Key_Up, Qt::Key_Shift, Qt::Key_Escape}));
        else if (kind < 78)
            turnWheel();
        else if (kind < 95)
            viewpoint.navigate([this](Navigator& pane) { pane.advance(oneOf({0.0, 0.004, 0.016, 0.1, 0.5})); });
        else
            command();
    }

    void releaseEverything() {
        for (const Qt::Key key : QSet(m_keys))
            toggleKey(key);
        for (const auto button : {Qt::LeftButton, Qt::MiddleButton, Qt::RightButton, Qt::BackButton})
            if (m_buttons & button)
                toggleButton(button);
        toggleKey(Qt::Key_Escape);
        toggleKey(Qt::Key_Escape);
    }

    Messages messages;
    Document document;
    Viewpoint viewpoint{document};
    Viewport viewport{document, viewpoint, messages};

private:
    int below(int limit) { return m_random.bounded(limit); }

    template <typename T>
    T oneOf(std::initializer_list<T> choices) {
        return choices.begin()[below(static_cast<int>(choices.size()))];
    }

    Qt::KeyboardModifiers modifiers() {
        return below(3) > 0 ? Qt::NoModifier : oneOf({Qt::ShiftModifier, Qt::ControlModifier, Qt::AltModifier});
    }

    void send(QEvent&& event) { QApplication::sendEvent(&viewport, &event); }

    void sendMouse(QEvent::Type type, Qt::MouseButton button) {
        send(QMouseEvent(type, m_place, viewport.mapToGlobal(m_place), button, m_buttons, modifiers()));
    }

    void moveMouse() {
        if (below(10) > 0)
            m_place += QPoint(below(61) - 30, below(61) - 30);
        else
            m_place = below(5) > 0 ? QPoint(below(1000) - 100, below(800) - 80) : QPoint(746, 54); // The view cube
        sendMouse(QEvent::MouseMove, Qt::NoButton);
    }

    void toggleButton(Qt::MouseButton button) {
        m_buttons ^= button;
        const auto press = below(5) > 0 ? QEvent::MouseButtonPress : QEvent::MouseButtonDblClick;
        sendMouse(m_buttons & button ? press : QEvent::MouseButtonRelease, button);
    }

    void toggleKey(Qt::Key key) {
        const bool wasDown = m_keys.remove(key);
        if (!wasDown)
            m_keys << key;
        send(QKeyEvent(wasDown ? QEvent::KeyRelease : QEvent::KeyPress, key, modifiers()));
    }

    void turnWheel() {
        const QPoint turn(oneOf({0, 0, 0, 120}), oneOf({0, 8, -8, 120, -120, 6000, -6000}));
        if (below(8) > 0)
            send(QWheelEvent(m_place, m_place, turn / 4, turn, m_buttons, modifiers(),
                             oneOf({Qt::NoScrollPhase, Qt::NoScrollPhase, Qt::ScrollUpdate}), false));
        else
            send(QNativeGestureEvent(Qt::ZoomNativeGesture, QPointingDevice::primaryPointingDevice(), 2, m_place,
                                     m_place, m_place, oneOf({-1.0, -0.9, -0.1, 0.0, 0.1, 50.0}), {}));
    }

    void command() {
        const auto& presets = document.scene().cameras.presets();
        const Preset preset = presets[below(static_cast<int>(presets.size()))];
        using enum Viewpoint::Layout;
        switch (below(14)) {
        case 0: viewpoint.recall(preset); break;
        case 1: viewpoint.pilot(below(3) == 0 ? preset.id : 0); break;
        case 2: viewpoint.setLayout(oneOf({Single, Single, Quad, Maximised})); break;
        case 3: viewport.setCaptured(below(2) == 0); break;
        case 4: viewport.setKeymap(builtInKeymaps()[oneOf({0, 0, 0, 1, 2, 3})]); break;
        case 5: send(QFocusEvent(QEvent::FocusOut)); break;
        case 6: viewpoint.navigate(&Navigator::cut); break;
        case 7: document.undoStack().undo(); break;
        case 8: viewpoint.track(below(20)); break;
        case 9: viewpoint.flyTo(framed(viewpoint.destination(), document.renderScene()->bounds, 1.25)); break;
        case 10:
            viewpoint.setControls({.fps = {.pitchLimit = oneOf<std::optional<double>>({89, std::nullopt})},
                                   .walk = below(3) == 0,
                                   .collide = below(3) == 0,
                                   .smoothing = below(3) > 0});
            break;
        default: viewpoint.setMode(oneOf({Mode::Fps, Mode::Orbit, Mode::Ortho2d}));
        }
    }

    QRandomGenerator m_random{7};
    QPoint m_place{400, 300};
    Qt::MouseButtons m_buttons;
    QSet<Qt::Key> m_keys;
};

class RandomInputTest : public QObject {
    Q_OBJECT

private slots:
    void leavesNoNanNoStuckKeyAndNoCapturedMouse() {
        RandomHands hands;
        for (int event = 1; event <= 100'000; ++event) {
            hands.act();
            const Projection view = hands.viewport.activePane().view;
            const glm::dmat4 matrix = view.pinhole().projectionMatrix() * view.pose.viewMatrix();
            QVERIFY2(gap(matrix, matrix) == 0, qPrintable(QString("not finite after event %1").arg(event)));
            if (event % 500 != 0)
                continue;
            hands.releaseEverything();
            QVERIFY(!hands.viewport.captured() && !QWidget::mouseGrabber());
            QCOMPARE(hands.viewport.cursor().shape(), Qt::ArrowCursor);
            for (int step = 0; step < 200 && hands.viewpoint.active().busy(); ++step)
                hands.viewpoint.navigate([](Navigator& pane) { pane.advance(0.5); });
            QVERIFY2(!hands.viewpoint.active().busy(), qPrintable(QString("still moving after event %1").arg(event)));
            for (int pane = 0; pane < Viewpoint::paneCount; ++pane)
                QCOMPARE(hands.viewpoint.pane(pane).held(), HeldKeys{});
        }
    }
};

SIGHTLINE_TEST(RandomInputTest)

} // namespace sightline::test

#include "random_input_test.moc"
