#include "core/camera/pipeline.h"
#include "tests/support/test.h"

namespace sightline::test {

class PipelineTest : public QObject {
    Q_OBJECT

    const View m_view = viewOf({.rig = Fps{{0, 0, 5}}, .lens = {.fov = 90}, .nearClip = 1, .farClip = 9}, {640, 480});

private slots:
    void aPointGoesThroughEveryStage() {
        const PointStages stages = stagesOf({0, 1, 1}, Pose{{2, 0, 0}}.worldMatrix(), m_view);
        VERIFY_CLOSE(stages.world, glm::dvec3(2, 1, 1), 0);
        VERIFY_CLOSE(stages.view, glm::dvec3(2, 1, -4), 0);
        VERIFY_CLOSE(stages.clip, glm::dvec4(1.5, 1, 2.75, 4), 1e-12);
        VERIFY_CLOSE(stages.ndc.value(), glm::dvec3(0.375, 0.25, 0.6875), 1e-12);
        VERIFY_CLOSE(stages.pixel.value(), glm::dvec2(440, 180), 1e-9);
        QVERIFY(stages.inFrustum());
    }

    void pointsOutsideAreClippedAndThoseBehindHaveNoPixel() {
        QVERIFY(!stagesOf({0, 0, -5}, glm::dmat4(1), m_view).inFrustum());
        QVERIFY(!stagesOf({0, 0, 5}, glm::dmat4(1), m_view).pixel);
    }
};

SIGHTLINE_TEST(PipelineTest)

} // namespace sightline::test

#include "pipeline_test.moc"
