#include "core/camera/stance.h"
#include "core/camera/view.h"
#include "tests/support/test.h"

namespace sightline::test {

/// The operations of the three cameras, against geometry worked out by hand.
class CameraRigsTest : public QObject {
    Q_OBJECT

private slots:
    void yawZeroFacesMinusZOrWithZUpPlusY() {
        VERIFY_CLOSE(Fps{}.pose(yUp).front(), glm::dvec3(0, 0, -1), 1e-15);
        VERIFY_CLOSE(Fps{}.pose(zUp).front(), glm::dvec3(0, 1, 0), 1e-15);
        VERIFY_CLOSE(Fps{}.pose(-yUp).front(), glm::dvec3(0, 0, 1), 1e-15);
        VERIFY_CLOSE(Fps{.yaw = 90}.pose(yUp).front(), glm::dvec3(-1, 0, 0), 1e-15);
        VERIFY_CLOSE(Fps{.roll = 90}.pose(yUp).right(), yUp, 1e-15);
    }

    void yawConventionsGiveTheSameFront() {
        const glm::dvec3 front = Fps{.yaw = 25}.pose(yUp).front();
        const double x = glm::radians(yawInConvention(25, YawConvention::FromPlusX));
        const double z = glm::radians(yawInConvention(25, YawConvention::FromPlusZ));
        VERIFY_CLOSE(front, glm::dvec3(std::cos(x), 0, std::sin(x)), 1e-15);
        VERIFY_CLOSE(front, glm::dvec3(std::sin(z), 0, std::cos(z)), 1e-15);
        QCOMPARE(yawFromConvention(-115, YawConvention::FromPlusX), 25.0);
        QCOMPARE(yawFromConvention(-155, YawConvention::FromPlusZ), 25.0);
    }

    void elevatesAlongEitherUp() {
        Fps camera{.pitch = -90};
        move(camera, {.up = 1}, 2, {.speed = 1}, yUp);
        VERIFY_CLOSE(camera.position, glm::dvec3(0, 2, 0), 1e-12);
        move(camera, {.up = 1}, 2, {.speed = 1, .elevateAlongOwnUp = true}, yUp);
        VERIFY_CLOSE(camera.position, glm::dvec3(0, 2, -2), 1e-12);
    }

    void looksWithinThePitchLimit() {
        Fps camera;
        look(camera, {100, -2000}, {});
        QCOMPARE(camera, (Fps{.yaw = -10, .pitch = 89}));
        look(camera, {0, -100}, {.invertY = true});
        QCOMPARE(camera.pitch, 79.0);
        look(camera, {0, -1010}, {.pitchLimit = std::nullopt});
        VERIFY_CLOSE(camera.pose(yUp).up(), -yUp, 1e-12);
    }

    void aTypedPitchIsNotClamped() {
        Fps camera{.pitch = 120};
        look(camera, {10, -10}, {});
        QCOMPARE(camera.pitch, 120.0);
        look(camera, {0, 10}, {});
        QCOMPARE(camera.pitch, 119.0);
    }

    void theWheelZoomsWithinItsRange() {
        QCOMPARE(zoomedFov(45, 1, {}), 44.0);
        QCOMPARE(zoomedFov(44, -5, {}), 45.0);
        QCOMPARE(zoomedFov(3, 5, {}), 1.0);
        QCOMPARE(zoomedFov(70, 1, {}), 69.0);
    }

    void jumpAndCrouchEndWhereTheyBegan() {
        Stance stance;
        stance.jump();
        stance.advance(Stance::jumpSeconds / 2);
        VERIFY_CLOSE(stance.height(), Stance::jumpHeight, 1e-12);
        stance.jump();
        stance.crouch(true);
        stance.advance(Stance::jumpSeconds * 0.51);
        QCOMPARE(stance.height(), -Stance::crouchDepth);
        stance.crouch(false);
        QVERIFY(!stance.atRest());
        while (!stance.atRest())
            stance.advance(0.013);
        QVERIFY(stance.height() == 0);
    }

    void straightAboveTheTargetKeepsItsYaw() {
        const Camera above{.rig = Orbit::lookingAt({0, 5, 0}, {0, 0, 0})};
        const View view = viewOf(above, {100, 100}, {glm::dvec3(-0.5), glm::dvec3(0.5)});
        VERIFY_CLOSE(view.project({0, 0.5, 0}), glm::dvec2(50), 1e-9);
        QVERIFY(view.nearClip < 4.5 && view.farClip > 5.5);

        Orbit camera = Orbit::around({0, 0, 0}, 5, {40, -80}, yUp);
        orbit(camera, {0, 0, 0}, 0, -30, yUp);
        VERIFY_CLOSE(camera.position, glm::dvec3(0, 5, 0), 1e-12);
        VERIFY_CLOSE(camera.angles(yUp).yaw, 40.0, 1e-9);
        VERIFY_CONTAINS(errorOf([] { Orbit::lookingAt({1, 2, 3}, {1, 2, 3}); }), "the eye is on the target");
    }

    void orbitsRigidlyAboutAPivot() {
        Orbit camera;
        orbit(camera, {1, 0, 0}, 90, 0, yUp);
        VERIFY_CLOSE(camera.target, glm::dvec3(1, 0, 1), 1e-12);
        VERIFY_CLOSE(camera.position, glm::dvec3(6, 0, 1), 1e-12);
    }

    void parallelViewsCutNothingOff() {
        const Box bar{{0, -0.5, -0.5}, {100, 0.5, 0.5}};
        const Box sheet{{-1, -1, 0}, {1, 1, 0}};
        for (int yaw = 0; yaw < 360; yaw += 30) {
            Orbit rig = Orbit::around({0, 0, 0}, 3, {1.0 * yaw}, yUp);
            rig.orthographic = true;
            for (const Box& box : {bar, sheet}) {
                for (const Camera& camera : {Camera{.rig = rig}, Camera{.rig = Ortho2d{}}}) {
                    const View view = viewOf(camera, {640, 480}, box);
                    for (const glm::dvec3& corner : box.corners())
                        QVERIFY(view.nearClip < view.depthOf(corner) && view.depthOf(corner) < view.farClip);
                }
            }
        }
    }

    void clipsByDefaultWithNoScene() {
        const View perspective = viewOf({}, {4, 3});
        const View flat = viewOf({.rig = Ortho2d{}}, {4, 3});
        QCOMPARE(glm::dvec2(perspective.nearClip, perspective.farClip), glm::dvec2(0.1, 100));
        QCOMPARE(glm::dvec2(flat.nearClip, flat.farClip), glm::dvec2(-1, 1));
    }

    void a2dCameraPansAlongTheScreenAndZoomsAboutAPoint() {
        Ortho2d camera{.rotation = 90};
        pan(camera, {3, 0}, yUp);
        VERIFY_CLOSE(camera.center, glm::dvec3(0, 3, 0), 1e-12);
        zoom(camera, 0.5, {2, 3, 7}, yUp);
        VERIFY_CLOSE(camera.center, glm::dvec3(1, 3, 0), 1e-12);
        QCOMPARE(camera.height, 1.0);
    }

    void a2dCameraTakesAndGivesExtents() {
        Ortho2d camera{Plane::Top};
        camera.setExtents({0, 8, 0, 6}, yUp);
        VERIFY_CLOSE(camera.center, glm::dvec3(4, 0, -3), 1e-12);
        const Extents wider = camera.extents(2, yUp);
        VERIFY_CLOSE(glm::dvec4(wider.left, wider.right, wider.bottom, wider.top), glm::dvec4(-2, 10, 0, 6), 1e-12);
    }
};

SIGHTLINE_TEST(CameraRigsTest)

} // namespace sightline::test

#include "rigs_test.moc"
