#pragma once

#include "tests/support/blocks.h"
#include "tests/support/window.h"

#include <QApplication>
#include <QWheelEvent>

namespace sightline::test {

/// The real window on a cube of two metres round the origin, with a hand on the mouse and one on the keys.
class HandsOnWindow : public TestWindow {
public:
    void showCube(const Camera& camera) { show(sceneOfBlocks({{glm::dvec3(-1), glm::dvec3(1)}}), camera); }

    glm::dvec3 eye() const { return viewpoint.destination().pose().position; }
    Angles angles() const { return anglesOf(viewpoint.destination().pose().rotation, yUp); }

    /// In the viewport, through the active pane.
    glm::dvec2 pixelOf(const glm::dvec3& point) const {
        return *viewport.activePane().view.pixelOf(point) + exact(viewport.paneRect(viewpoint.activeIndex()).topLeft());
    }
    QPoint pointOf(const glm::dvec3& point) const { return QPointF(pixelOf(point).x, pixelOf(point).y).toPoint(); }
    static glm::dvec2 exact(const QPoint& point) { return {point.x(), point.y()}; }

    void wheel(const QPoint& at, int delta, Qt::MouseButtons buttons = {}) const {
        QWheelEvent event(at, viewport.mapToGlobal(at), {}, {0, delta}, buttons, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&viewport, &event);
    }

    /// Waits for the camera alone, which is quicker than for the exact picture.
    void stop() const {
        QVERIFY(QTest::qWaitFor([this] { return !viewpoint.animating(); }, 30'000));
    }

    /// Holds a key for a moment, and returns how far the eye went.
    glm::dvec3 hold(Qt::Key key) const {
        const glm::dvec3 before = eye();
        QTest::keyPress(&viewport, key);
        QTest::qSleep(20);
        QTest::keyRelease(&viewport, key);
        stop();
        return eye() - before;
    }
};

} // namespace sightline::test
