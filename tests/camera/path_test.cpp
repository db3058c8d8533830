#include "core/camera/path.h"
#include "core/camera/surround.h"
#include "core/camera/view.h"
#include "tests/support/test.h"

#include <random>

namespace sightline::test {

class FlightTest : public QObject {
    Q_OBJECT

    static Waypoint stop(const Fps& rig, double seconds = 1) { return {{.rig = rig}, seconds}; }

    /// Level cameras of both perspective modes, with any up.
    static std::vector<Waypoint> randomWaypoints(std::mt19937& random) {
        const auto between = [&](double a, double b) { return std::uniform_real_distribution(a, b)(random); };
        const auto point = [&] { return glm::dvec3{between(-9, 9), between(-9, 9), between(-9, 9)}; };
        const glm::dvec3 up = glm::normalize(point());
        std::vector<Waypoint> waypoints(2 + random() % 5);
        for (Waypoint& each : waypoints) {
            each.camera = {.rig = Fps{point(), between(-720, 720), between(-90, 90)}, .worldUp = up};
            if (random() % 3 == 0)
                each.camera.rig = Orbit{point(), point()};
            each.camera.lens.fov = between(10, 120);
            each.seconds = between(0.5, 4);
        }
        return waypoints;
    }

private slots:
    void aFlightFromAFisheyeEndsAtAPinhole() {
        std::vector<Waypoint> waypoints{stop({{0, 0, 0}}), stop({{1, 0, 0}})};
        waypoints[0].camera.lens.distortion = {LensModel::Fisheye};
        const Flight flight(waypoints);
        QVERIFY(flight.cameraAt(0).lens.distortion.isWide() &&
                flight.cameraAt(flight.duration()).lens.distortion.isNone());
    }

    void passesThroughItsKeysSmoothlyAndLevel() {
        std::mt19937 random(5);
        for (int run = 0; run < 100; ++run) {
            const std::vector<Waypoint> waypoints = randomWaypoints(random);
            const bool loop = run % 2 == 0;
            const Flight flight(waypoints, false, loop);
            for (size_t key = 0; key < waypoints.size(); ++key) {
                const double time = flight.times()[key];
                const Camera camera = flight.cameraAt(time);
                VERIFY_CLOSE(camera.pose().worldMatrix(), waypoints[key].camera.pose().worldMatrix(), 1e-9);
                VERIFY_CLOSE(camera.lens.fov, waypoints[key].camera.lens.fov, 1e-9);
                if (!loop && (key == 0 || key + 1 == waypoints.size()))
                    continue;
                constexpr double dt = 1e-6; // No kink: it leaves at the rates at which it arrives.
                const Camera before = flight.cameraAt((key == 0 ? flight.duration() : time) - dt);
                const Camera after = flight.cameraAt(time + dt);
                VERIFY_CLOSE((camera.pose().worldMatrix() - before.pose().worldMatrix()) / dt,
                             (after.pose().worldMatrix() - camera.pose().worldMatrix()) / dt, 1e-2);
                VERIFY_CLOSE((camera.lens.fov - before.lens.fov) / dt, (after.lens.fov - camera.lens.fov) / dt, 1e-2);
            }
            Pose last = flight.cameraAt(0.0).pose();
            for (int step = 1; step <= flight.duration() * 50; ++step) {
                const Pose pose = flight.cameraAt(step / 50.0).pose();
                const glm::dvec3 up = waypoints.front().camera.worldUp;
                VERIFY_CLOSE(glm::dot(pose.right(), up), 0.0, 1e-9);
                QVERIFY(glm::dot(pose.up(), up) >= -1e-9);
                VERIFY_CLOSE(pose.rotation, last.rotation, 0.3);
                last = pose;
            }
        }
    }

    void doesNotDipBeforeItClimbs() {
        const Flight flight({stop({{0, 1.7, 0}}), stop({{5, 1.7, 0}}), stop({{7, 6, 0}})});
        VERIFY_CLOSE(flight.cameraAt(0.7).pose().position.y, 1.7, 1e-12);
    }

    void turnsTheShortWay() {
        const Flight flight({stop({.yaw = 170}), stop({.yaw = -170})});
        VERIFY_CLOSE(flight.cameraAt(0.5).pose().front(), glm::dvec3(0, 0, 1), 1e-12);
    }

    void loopsOverTheTopWithoutSpinning() {
        const Flight flight({stop({.pitch = 70}), stop({.pitch = 110})});
        VERIFY_CLOSE(flight.cameraAt(0.5).pose().front(), yUp, 1e-9);
        VERIFY_CLOSE(flight.cameraAt(0.25).pose().right(), glm::dvec3(1, 0, 0), 1e-9);
    }

    void aRepeatedKeyIsAPause() {
        for (const bool constantSpeed : {false, true}) {
            const Flight flight({stop({}), stop({{4, 0, 0}, 30}, 3), stop({{4, 0, 0}, 30}), stop({{4, 0, 4}})},
                                constantSpeed);
            VERIFY_CLOSE(flight.times()[2] - flight.times()[1], 3.0, 1e-9);
            VERIFY_CLOSE(flight.cameraAt(2.2).pose().worldMatrix(), (Fps{{4, 0, 0}, 30}.pose(yUp).worldMatrix()), 1e-9);
        }
    }

    void constantSpeedCoversEqualDistances() {
        const Flight flight({stop({}, 3), stop({{1, 0, 0}}, 0.5), stop({{9, 1, 5}}), stop({{9, 0, 12}})}, true);
        VERIFY_CLOSE(flight.duration(), 4.5, 1e-9);
        const auto stride = [&](int i) {
            return glm::distance(flight.cameraAt(i / 30.0).pose().position,
                                 flight.cameraAt((i + 1) / 30.0).pose().position);
        };
        for (int i = 0; i < 135; ++i)
            VERIFY_CLOSE(stride(i) / stride(70), 1.0, 0.01);
    }

    void easingStartsAndEndsAtRest() {
        const Flight flight({{{.rig = Fps{}}, 1, true, true}, stop({{8, 0, 0}})});
        VERIFY_CLOSE(flight.cameraAt(0.25).pose().position.x, 8 * 0.15625, 1e-12); // 3u² - 2u³
        VERIFY_CLOSE(flight.cameraAt(0.999).pose().position.x, 8.0, 1e-4);
    }

    void aRingIsFlownAsAnExactCircle() {
        const Box box{{1, 2, 3}, {3, 4, 9}};
        std::vector<Waypoint> waypoints;
        for (const Camera& camera : ringViews(box, zUp, 1.5, 4, 30))
            waypoints.push_back({camera, 1});
        const double radius = glm::distance(waypoints.front().camera.pose().position, box.center());
        const Flight flight(waypoints, false, true);
        for (int degrees = 0; degrees <= 360; degrees += 7) {
            const Pose expected =
                Orbit::around(box.center(), radius, {static_cast<double>(degrees), -30}, zUp).pose(zUp);
            VERIFY_CLOSE(flight.cameraAt(degrees / 90.0).pose().worldMatrix(), expected.worldMatrix(), 1e-9);
        }
    }

    void flatKeysGiveAnOrthographicFlight() {
        const Camera from{.rig = Ortho2d{Plane::Top, {0, 0, 0}, 2}};
        const Camera to{.rig = Ortho2d{Plane::Top, {6, 0, 0}, 8}};
        const Camera middle = Flight({{from, 1}, {to}}).cameraAt(0.5);
        VERIFY_CLOSE(middle.orthographicHeight().value_or(0), 4.0, 1e-9); // Zooming is even in proportion.
        VERIFY_CLOSE(viewOf(middle, {100, 100}).project({3, 0, -1}), glm::dvec2(50, 25), 1e-6);
    }

    void theApertureAndTheFocusChangeEvenly() {
        const auto middleOf = [](const Lens& from, const Lens& to) {
            return Flight({{{.rig = Fps{}, .lens = from}, 1}, {{.rig = Fps{}, .lens = to}}}).cameraAt(0.5).lens;
        };
        const Lens wide{.fNumber = 2, .focusDistance = 1};
        const Lens both = middleOf(wide, {.fNumber = 6, .focusDistance = 5});
        VERIFY_CLOSE(both.fNumber.value_or(0), 3.0, 1e-9);
        VERIFY_CLOSE(both.focusDistance.value_or(0), 3.0, 1e-9);
        QVERIFY(middleOf({}, wide).fNumber == 4 && middleOf({}, wide).focusDistance == 1);
        QVERIFY(!middleOf({}, {}).fNumber && !middleOf({}, {}).focusDistance);
    }

    void aFlatKeyAmongOthersIsFramedAlike() {
        const Camera plan{.rig = Ortho2d{Plane::Top, {1, 0, 2}, 10, 30}};
        const Camera end = Flight({stop({}), {plan}}).cameraAt(1.0);
        VERIFY_CLOSE(viewOf(end, {160, 90}).project({4, 0, -1}), viewOf(plan, {160, 90}).project({4, 0, -1}), 1e-6);
    }

    void oneKeyStandsStill() {
        VERIFY_CLOSE(Flight({stop({{1, 2, 3}})}, true).cameraAt(0.4).pose().position, glm::dvec3(1, 2, 3), 0);
        VERIFY_CONTAINS(errorOf([] { Flight({}).duration(); }), "at least one key");
    }

    void domeViewsSeeTheWholeSubjectFromAbove() {
        const Box box{{-1, 0, -8}, {2, 1, 5}};
        const std::vector<Camera> views = domeViews(box, yUp, 0.5, 40);
        QCOMPARE(views.size(), 40U);
        glm::dvec3 meanDirection(0);
        for (const Camera& camera : views) {
            QVERIFY(camera.pose().position.y > box.center().y);
            meanDirection -= camera.pose().front() / 40.0;
            for (const glm::dvec3& corner : box.corners())
                VERIFY_CLOSE(viewOf(camera, {100, 200}).project(corner) / glm::dvec2(100, 200), glm::dvec2(0.5), 0.5);
        }
        VERIFY_CLOSE(meanDirection, glm::dvec3(0, 0.5, 0), 0.03); // The centroid of a hemisphere's surface.
    }
};

SIGHTLINE_TEST(FlightTest)

} // namespace sightline::test

#include "path_test.moc"
