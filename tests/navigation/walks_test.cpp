#include "core/io/models/model_formats.h"
#include "core/navigation/walker.h"
#include "core/scene/demo.h"
#include "tests/support/blocks.h"
#include "tests/support/test.h"

#include <random>

namespace sightline::test {

/// Long walks in whole scenes.
class WalksTest : public QObject {
    Q_OBJECT

    static Scene town() {
        Warnings warnings;
        Progress progress;
        return readModel(publicData("models/walkable/zdm2.glb"), warnings, progress);
    }

    /// Every triangle, by squares of the ground. A check that owes nothing to the picker.
    class Surfaces {
    public:
        explicit Surfaces(const RenderScene& renderScene) {
            for (const Instance& instance : renderScene.instances) {
                const Geometry& geometry = *instance.geometry;
                for (size_t first = 0; first < geometry.cornerCount(); first += 3) {
                    glm::dmat3 corners;
                    Box box;
                    for (int i = 0; i < 3; ++i) {
                        const glm::dvec3 own =
                            geometry.origin + glm::dvec3(geometry.positions[geometry.vertexAt(first + i)]);
                        box.add(corners[i] = instance.world * glm::dvec4(own, 1));
                    }
                    forEachSquare(box, [&](auto& square) { square.push_back(corners); });
                }
            }
        }

        bool lieBetween(const glm::dvec3& from, const glm::dvec3& to) {
            bool crossed = false;
            forEachSquare({glm::min(from, to), glm::max(from, to)}, [&](const auto& square) {
                for (const glm::dmat3& t : square) {
                    const glm::dvec3 normal = glm::cross(t[1] - t[0], t[2] - t[0]);
                    if (glm::dot(from - t[0], normal) * glm::dot(to - t[0], normal) >= 0)
                        continue;
                    const auto side = [&](int a, int b) {
                        return glm::dot(glm::cross(t[a] - from, t[b] - from), to - from) > 0;
                    };
                    crossed = crossed || (side(0, 1) == side(1, 2) && side(1, 2) == side(2, 0));
                }
            });
            return crossed;
        }

    private:
        template <typename Visit>
        void forEachSquare(const Box& box, const Visit& visit) {
            for (long x = std::lround(box.min.x); x <= std::lround(box.max.x); ++x)
                for (long z = std::lround(box.min.z); z <= std::lround(box.max.z); ++z)
                    visit(m_squares[{x, z}]);
        }

        std::map<std::pair<long, long>, std::vector<glm::dmat3>> m_squares;
    };

    /// Ten minutes of strolling, sprinting, jumping and crouching.
    static void wander(const Scene& scene, glm::dvec3 eye) {
        QFETCH_GLOBAL(int, rate);
        const ScenePicker picker(scene);
        const Box bounds = picker.renderScene()->bounds;
        Surfaces surfaces(*picker.renderScene());
        std::mt19937 random(rate);
        const glm::dvec3 home = eye;
        Walker walker;
        double walked = 0;
        for (int second = 0; second < 600; ++second) {
            const double speed = std::array{0.0, 1.4, 2.5, 2.5, 2.5, 7.5, 7.5, 40.0}[random() % 8];
            const WalkIntent intent{rotationAbout(yUp, static_cast<double>(random() % 360))[0] * speed,
                                    random() % 4 == 0, random() % 6 == 0};
            if (glm::clamp(eye, bounds.min, bounds.max) != eye)
                eye = home; // There is nothing to walk into out there.
            for (int frame = 0; frame < rate; ++frame) {
                const glm::dvec3 next = walker.advance(picker, eye, yUp, intent, 1.0 / rate);
                QVERIFY2(!surfaces.lieBetween(eye, next) && next.y > bounds.min.y, qPrintable(QString::number(second)));
                walked += glm::distance(eye, next);
                eye = next;
            }
        }

        QVERIFY(walked > 1000); // Never trapped.
    }

    /// Between two places on the ground, there and back at a steady pace.
    static void takeStairs(const Scene& scene, const glm::dvec3& foot, const glm::dvec3& head) {
        QFETCH_GLOBAL(int, rate);
        const ScenePicker picker(scene);
        Walker walker;
        glm::dvec3 eye = foot + 1.7 * yUp;
        for (const glm::dvec3& goal : {head + 1.7 * yUp, foot + 1.7 * yUp}) {
            const glm::dvec3 velocity = (goal - eye) / 4.0;
            for (int frame = 0; frame < 5 * rate; ++frame) {
                const glm::dvec3 next =
                    walker.advance(picker, eye, yUp, {frame < 4 * rate ? velocity : glm::dvec3(0)}, 1.0 / rate);
                QVERIFY(std::abs(next.y - eye.y) < 6.0 / rate); // The eye glides; it does not hop.
                eye = next;
            }
            VERIFY_CLOSE(eye, goal, 0.01);
            QVERIFY(walker.atRest());
        }
    }

private slots:
    void initTestCase_data() {
        QTest::addColumn<int>("rate");
        QTest::newRow("10 frames") << 10;
        QTest::newRow("240 frames") << 240;
    }

    void randomWalkInTheCourtyard() { wander(demoScene(), {5.6, 1.7, 9.6}); }

    void randomWalkInTheTown() {
        SKIP_WITHOUT_PUBLIC_DATA();
        wander(town(), {-4, -1.9, 0.5});
    }

    void stairsOfTheCourtyard() { takeStairs(demoScene(), {0, 0, -1.5}, {0, 1.7, -7.5}); }

    void stairsOfTheTown() {
        SKIP_WITHOUT_PUBLIC_DATA();
        takeStairs(town(), {-4, -3.618, 0.5}, {-12, -0.418, 0.5});
    }
};

SIGHTLINE_TEST(WalksTest)

} // namespace sightline::test

#include "walks_test.moc"
