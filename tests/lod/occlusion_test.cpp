#include "core/lod/occlusion.h"
#include "tests/support/test.h"

#include <random>

namespace sightline::test {

class OcclusionTest : public QObject {
    Q_OBJECT

    static void coverStripe(Occlusion& occlusion, float left, float right, float depth) {
        occlusion.cover({left, -50, depth}, {right, -50, depth}, {right, 150, depth});
        occlusion.cover({left, -50, depth}, {right, 150, depth}, {left, 150, depth});
    }

private slots:
    void onlyWhatIsBehindIsHidden() {
        Occlusion occlusion({200, 100});
        QVERIFY(!occlusion.hides({10, 10}, {20, 20}, 1e9F));
        coverStripe(occlusion, -1e6F, 130, 5);
        QVERIFY(occlusion.hides({-30, 10}, {129, 500}, 5.1F));
        QVERIFY(!occlusion.hides({10, 10}, {129, 90}, 5));
        QVERIFY(!occlusion.hides({10, 10}, {130.6F, 90}, 6));
    }

    void aGapOfOnePixelShowsWhatIsBehind() {
        Occlusion occlusion({200, 100});
        coverStripe(occlusion, 0, 64.3F, 5);
        coverStripe(occlusion, 64.7F, 200, 5);
        QVERIFY(!occlusion.hides({20, 40}, {180, 41}, 9));
        coverStripe(occlusion, 60, 70, 20);
        QVERIFY(!occlusion.hides({20, 40}, {180, 41}, 9));
        QVERIFY(occlusion.hides({20, 40}, {180, 41}, 21));
    }

    void trianglesThatShareEdgesLeaveNoPinholes() {
        for (unsigned seed = 0; seed < 50; ++seed) {
            std::mt19937 random(seed);
            const glm::vec3 hub{static_cast<float>(random() % 2000) / 10, static_cast<float>(random() % 1000) / 10, 1};
            const auto spoke = [&](int k) {
                const float angle = glm::radians(static_cast<float>(k % 72 * 5));
                return hub + 300.0F * glm::vec3(std::cos(angle), std::sin(angle), 0);
            };
            Occlusion occlusion({200, 100});
            for (int k = 0; k < 72; ++k)
                occlusion.cover(hub, spoke(k), spoke(k + 1));
            QVERIFY(occlusion.hides({0, 0}, {200, 100}, 2));
        }
    }
};

SIGHTLINE_TEST(OcclusionTest)

} // namespace sightline::test

#include "occlusion_test.moc"
