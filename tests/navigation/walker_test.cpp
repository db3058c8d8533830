#include "core/navigation/walker.h"
#include "core/scene/placement.h"
#include "tests/support/blocks.h"
#include "tests/support/test.h"

namespace sightline::test {

class WalkerTest : public QObject {
    Q_OBJECT

    /// Someone in a scene that was built with +Y up and then tipped, and who reports in its first coordinates.
    struct Person {
        explicit Person(Scene scene, const glm::dvec3& start = {0, 1.7, 0}) : eye(tip * start) {
            for (NodeId id = 1; id < scene.nodes.nextId(); ++id)
                scene.nodes.edit(id).transform = glm::dmat4(tip) * scene.nodes[id].transform;
            picker.setRenderScene(flatten(scene));
        }

        glm::dvec3 go(double seconds, WalkIntent intent = {}) {
            intent.velocity = tip * intent.velocity;
            for (long frame = std::lround(seconds * rate); frame > 0; --frame) {
                eye = walker.advance(picker, eye, tip[1], intent, 1 / rate);
                highest = std::max(highest, glm::dot(eye, tip[1]));
            }
            return eye * tip;
        }

        static double fetchRate() {
            QFETCH_GLOBAL(double, framesPerSecond);
            return framesPerSecond;
        }

        static glm::dmat3 fetchTip() {
            QFETCH_GLOBAL(double, tilt);
            return rotationAbout({1, 0, 0}, tilt);
        }

        double rate = fetchRate();
        glm::dmat3 tip = fetchTip();
        Picker picker;
        Walker walker;
        glm::dvec3 eye;
        double highest = 0;
    };

    static Scene yard() {
        Scene scene;
        addBlock(scene, {0, -1, 0}, {100, 1, 100});
        return scene;
    }

    /// It rises along +X from x = 1.
    static Scene ramp(double degrees) {
        Scene scene = yard();
        const NodeId id = addElements(scene, GeometryKind::Triangles, {{0, 0, -30}, {0, 0, 30}, {40, 0, 0}});
        scene.nodes.edit(id).transform = Placement{{1, 0, 0}, {0, 0, degrees}}.matrix();
        return scene;
    }

private slots:
    void initTestCase_data() {
        QTest::addColumn<double>("framesPerSecond");
        QTest::addColumn<double>("tilt");
        QTest::newRow("10 frames") << 10.0 << 0.0;
        QTest::newRow("240 frames") << 240.0 << 0.0;
        QTest::newRow("Z up") << 60.0 << 90.0;
        QTest::newRow("oblique up") << 30.0 << 37.0;
    }

    void fallsWalksAndRests() {
        Person person(yard(), {0, 20, 0});
        VERIFY_CLOSE(person.go(1).y, 20 - 9.81 / 2, 1e-9);
        QVERIFY(!person.walker.atRest());
        VERIFY_CLOSE(person.go(2), glm::dvec3(0, 1.7, 0), 1e-6);
        QVERIFY(person.walker.atRest());
        VERIFY_CLOSE(person.go(1, {{2, 5, 0}}), glm::dvec3(2, 1.7, 0), 1e-6);
    }

    void anEyePutNearTheFloorStandsUp() {
        Person person(yard(), {0, 0.1, 0});
        VERIFY_CLOSE(person.go(1), glm::dvec3(0, 1.7, 0), 1e-6);
    }

    void takesStepsUpToTheLimit() {
        for (const double height : {0.1, 0.35, 0.36, 0.6}) {
            Scene scene = yard();
            addBlock(scene, {6, 0, 0}, {10, height, 10});
            Person person(scene);
            person.go(2, {{2, 0, 0}});
            const glm::dvec3 eye = person.go(1);
            VERIFY_CLOSE(eye.y, height <= 0.35 ? 1.7 + height : 1.7, 1e-6);
            QVERIFY(height <= 0.35 ? eye.x > 3.99 : eye.x < 0.9);
            QVERIFY(person.walker.atRest());
        }
    }

    void tallRisersAreClimbedOnlyInAFlightOfThree() {
        for (const int risers : {1, 2, 3}) {
            Scene scene = yard();
            for (int riser = 0; riser < risers; ++riser)
                addBlock(scene, {6 + 0.8 * riser, 0.4 * riser, 0}, {10, 0.4, 10});
            Person person(scene);
            person.go(3, {{2, 0, 0.5}});
            VERIFY_CLOSE(person.go(1).y, risers == 3 ? 2.9 : 1.7, 1e-6);
        }
    }

    void climbsSlopesUpToTheLimit() {
        Person gentle(ramp(45));
        gentle.go(3, {{2, 0, 0}});
        VERIFY_CLOSE(gentle.go(1), glm::dvec3(6, 6.7, 0), 1e-5);
        for (const double degrees : {47.0, 60.0, 80.0}) {
            Person steep(ramp(degrees));
            const glm::dvec3 eye = steep.go(3, {{2, 0, 1}});
            QVERIFY(eye.x < 1.3 && steep.highest < 1.8);
            VERIFY_CLOSE(eye.z, 3.0, 0.1);
        }
    }

    void slipsDownWhatIsTooSteep() {
        Person person(ramp(55), {4, 8, 0});
        const glm::dvec3 eye = person.go(4);
        QVERIFY(eye.x < 1.2);
        VERIFY_CLOSE(eye.y, 1.7, 1e-6);
        QVERIFY(person.walker.atRest());
    }

    void slidesAlongAThinWallAtAnySpeed() {
        Scene scene = yard();
        addBlock(scene, {2, 0, 0}, {0.001, 3, 100});
        Person person(scene);
        VERIFY_CLOSE(person.go(2, {{2, 0, 1}}), glm::dvec3(1.8, 1.7, 2), 0.01);
        for (const double speed : {30.0, 1e3, 1e9})
            VERIFY_CLOSE(person.go(0.1, {{speed, 0, 0}}), glm::dvec3(1.8, 1.7, 2), 0.01);
    }

    void jumpsUnlessACeilingIsInTheWay() {
        Scene scene = yard();
        addBlock(scene, {10, 2, 0}, {2, 0.001, 2});
        Person outside(scene);
        outside.go(0.1, {.jump = true});
        VERIFY_CLOSE(outside.go(1).y, 1.7, 1e-6);
        VERIFY_CLOSE(outside.highest, 1.7 + 3.5 * 3.5 / (2 * 9.81), 0.02);
        Person inside(scene, {10, 1.7, 0});
        inside.go(2, {.jump = true});
        QVERIFY(inside.highest > 1.75 && inside.highest < 1.9);
    }

    void crouchesUnderACeilingAndStandsUpOnlyPastIt() {
        Scene scene = yard();
        addBlock(scene, {3, 1.3, 0}, {2, 1, 10});
        Person person(scene);
        VERIFY_CLOSE(person.go(2, {{1, 0, 0}}).x, 1.8, 0.01);
        VERIFY_CLOSE(person.go(1, {.crouch = true}).y, 1.0, 1e-6);
        VERIFY_CLOSE(person.go(1, {.velocity = {1, 0, 0}, .crouch = true}).x, 2.8, 0.01);
        VERIFY_CLOSE(person.go(1).y, 1.15, 0.01);
        QVERIFY(person.walker.atRest());
        VERIFY_CLOSE(person.go(3, {{1, 0, 0}}), glm::dvec3(5.8, 1.7, 0), 0.2);
    }

    void neverFallsForEver() {
        Person offTheEdge(yard(), {49, 1.7, 0});
        offTheEdge.go(2, {{2, 0, 0}});
        offTheEdge.go(10);
        QVERIFY(offTheEdge.walker.atRest());
        Person underneath(yard(), {0, -300, 0});
        VERIFY_CLOSE(underneath.go(2).y, -300.0, 1e-6);
        Person nowhere(Scene{});
        nowhere.go(0.1, {.jump = true});
        VERIFY_CLOSE(nowhere.go(2).y, 1.7, 1e-6);
        QVERIFY(nowhere.walker.atRest());
    }

    void flightSlidesAndStopsInCorners() {
        Scene scene = yard();
        addBlock(scene, {2, 0, 0}, {0.001, 3, 100});
        const ScenePicker picker(scene);
        VERIFY_CLOSE(slide(picker, {0, 1, 0}, {1, 1, 1}), glm::dvec3(1, 2, 1), 1e-9);
        VERIFY_CLOSE(slide(picker, {0, 1, 0}, {1e6, 0, 3}), glm::dvec3(1.85, 1, 3), 1e-3);
        VERIFY_CLOSE(slide(picker, {0, 1, 0}, {10, -10, 3}), glm::dvec3(1.85, 0.15, 3), 1e-3);
    }

    void standsOnlyWhereThereIsFootingAndRoom() {
        Scene scene = ramp(50);
        addBlock(scene, {-5, 0.7, 0});
        const ScenePicker picker(scene);
        const auto eyeOver = [&](const glm::dvec3& point) {
            return standingEye(picker, *picker.cast({point, -yUp}), yUp);
        };
        VERIFY_CLOSE(*eyeOver({-1, 5, 0}), glm::dvec3(-1, 1.7, 0), 1e-9);
        QVERIFY(!eyeOver({2, 5, 0}));
        QVERIFY(!eyeOver({-5, 0.5, 0}));
    }
};

SIGHTLINE_TEST(WalkerTest)

} // namespace sightline::test

#include "walker_test.moc"
