#include "core/camera/blend.h"
#include "core/camera/framing.h"
#include "core/camera/path.h"
#include "core/camera/view.h"
#include "tests/support/test.h"

namespace sightline::test {

/// From one camera to another: modes, the world's up, framing, lens commands and blends.
class CameraChangesTest : public QObject {
    Q_OBJECT

    static glm::dvec2 pixelOf(const Camera& camera, const glm::dvec3& point) {
        return viewOf(camera, {800, 600}).project(point);
    }

    static std::vector<Camera> oneOfEach() {
        return {{.rig = Fps{{1, 2, 9}, 10, -5, 20}},
                {.rig = Orbit{{3, 4, 8}, {0, 1, 0}}, .lens = {.fov = 30, .principalPoint = {0.4, 0.7}}},
                {.rig = Orbit{.position = {0, 6, 0}, .poleYaw = 30, .orthographic = true}},
                {.rig = Ortho2d{Plane::Right, {0, 1, 2}, 7, 30}}};
    }

private slots:
    void aNearPlaneBehindTheEyeDoesNotComeIntoPerspective() {
        const Camera flat{.rig = Orbit{.orthographic = true}, .nearClip = -3};
        QVERIFY(!withMode(flat, Mode::Fps, {}).nearClip);
        QVERIFY(!Flight({{flat}, {{.rig = Fps{}, .nearClip = 1}}}).cameraAt(0.0).nearClip);
    }

    void fpsAndOrbitShowTheSamePicture() {
        const Camera fps = oneOfEach()[0];
        const Camera orbit = withMode(fps, Mode::Orbit, fps.pose().position + fps.pose().front() * 4.0);
        VERIFY_CLOSE(std::get<Orbit>(orbit.rig).distance(), 4.0, 1e-12);
        VERIFY_CLOSE(orbit.pose().viewMatrix(), fps.pose().viewMatrix(), 1e-12);
        VERIFY_CLOSE(withMode(orbit, Mode::Fps, {}).pose().viewMatrix(), fps.pose().viewMatrix(), 1e-12);
    }

    void goingTo2dKeepsSizesAndTurnsToTheNearestPlane() {
        const Camera orbit{.rig = Orbit::around({1, 0, 2}, 10, {80, -70}, yUp), .lens = {.fov = 90}};
        const auto flat = std::get<Ortho2d>(withMode(orbit, Mode::Ortho2d, {}).rig);
        QCOMPARE(flat.plane, Plane::Top);
        QCOMPARE(flat.rotation, 90.0);
        VERIFY_CLOSE(flat.center, glm::dvec3(1, 0, 2), 1e-12);
        VERIFY_CLOSE(flat.height, 20.0, 1e-12);
    }

    void anotherUpLeavesThePicture() {
        for (const Camera& camera : oneOfEach())
            for (const glm::dvec3& up : {zUp, -yUp, glm::normalize(glm::dvec3(1, 2, 3))})
                VERIFY_CLOSE(pixelOf(withWorldUp(camera, up), {1, -1, 0.5}), pixelOf(camera, {1, -1, 0.5}), 1e-8);
    }

    void framingShowsAllOfABoxAndLittleElse() {
        const Box box{{10, 0, -3}, {16, 4, 2}};
        for (const Camera& camera : oneOfEach()) {
            double reach = 0;
            for (const glm::dvec3& corner : box.corners()) {
                const glm::dvec2 off =
                    glm::abs(pixelOf(framed(camera, box, 4.0 / 3), corner) / glm::dvec2(400, 300) - 1.0);
                reach = std::max({reach, off.x, off.y});
            }
            QVERIFY2(reach > 0.8 && reach <= 1, qPrintable(QString::number(reach)));
        }
    }

    void verticalsBecomeParallel() {
        const Camera tilted{.rig = Fps::lookingAt({0, 0, 10}, {0, 4, 0}, yUp)};
        const Camera level = withParallelVerticals(tilted);
        VERIFY_CLOSE(pixelOf(level, {2, 0, 0}).x, pixelOf(level, {2, 9, 0}).x, 1e-9);
        VERIFY_CLOSE(pixelOf(level, {0, 4, 0}), glm::dvec2(400, 300), 1e-9);
    }

    void aDollyZoomKeepsTheSubjectsSize() {
        const Camera before{.rig = Fps{{0, 0, 10}}};
        VERIFY_CLOSE(pixelOf(dollyZoomed(before, 80, {0, 0, 0}), {1, 2, 0}), pixelOf(before, {1, 2, 0}), 1e-9);
    }

    void aBlendTurnsTheShortWay() {
        const Camera middle = blended({.rig = Fps{.yaw = 170}}, {.rig = Fps{.yaw = -170}}, 0.5);
        VERIFY_CLOSE(middle.pose().front(), glm::dvec3(0, 0, 1), 1e-12);
        const auto around = [](double yaw) { return Camera{.rig = Orbit::around({0, 0, 0}, 5, {yaw}, yUp)}; };
        VERIFY_CLOSE(blended(around(170), around(-170), 0.5).pose().position, glm::dvec3(0, 0, -5), 1e-12);
    }

    void aBlendStaysLevel() {
        const Camera middle = blended({.rig = Fps{.yaw = 0, .pitch = -60}}, {.rig = Fps{.yaw = 120, .pitch = 40}}, 0.3);
        VERIFY_CLOSE(middle.pose().right().y, 0.0, 1e-12);
    }

    void aBlendHasNoJumpAtEitherEnd() {
        for (const Camera& from : oneOfEach()) {
            for (const Camera& to : oneOfEach()) {
                QCOMPARE(blended(from, to, 0), from);
                QCOMPARE(blended(from, to, 1), to);
                VERIFY_CLOSE(pixelOf(blended(from, to, 1e-6), {1, 1, 1}), pixelOf(from, {1, 1, 1}), 1);
                VERIFY_CLOSE(pixelOf(blended(from, to, 1 - 1e-6), {1, 1, 1}), pixelOf(to, {1, 1, 1}), 1);
            }
        }
    }
};

SIGHTLINE_TEST(CameraChangesTest)

} // namespace sightline::test

#include "changes_test.moc"
