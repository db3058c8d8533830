#include "core/camera/projection.h"
#include "tests/support/test.h"

namespace sightline::test {

class ProjectionTest : public QObject {
    Q_OBJECT

    /// 400 x 400 pixels with a focal length of 400, at the origin.
    static Projection through(const Distortion& lens) {
        return {View{.size = {400, 400}, .focal = {400, 400}, .principal = {200, 200}}, lens};
    }

private slots:
    void pointsGoToPixelsAndBackByOpenCvsFormula() {
        const Projection view = through({LensModel::RadialTangential, {-0.2, 0, 0.01}});
        // x = 0.5, y = 0.25, so r² = 0.3125: x' = 0.46875 + 0.0025 and y' = 0.234375 + 0.004375.
        const glm::dvec3 point(2.5, -1.25, -5);
        const glm::dvec2 pixel(200 + 400 * 0.47125, 200 + 400 * 0.23875);
        VERIFY_CLOSE(view.pixelOf(point).value(), pixel, 1e-9);
        VERIFY_CLOSE(view.ray(pixel).value().direction, glm::normalize(point), 1e-9);
        VERIFY_CLOSE(view.cropped({300, 200}, {100, 100}).scaled(2).unproject((pixel - glm::dvec2(300, 200)) * 2.0, 5),
                     point, 1e-8);
    }

    void theFieldEndsWhereTheLensFoldsBack() {
        // r - 0.3 r³ is greatest at r = 1.054, where it is 0.703.
        const Projection view = through({LensModel::RadialTangential, {-0.3}});
        QVERIFY(view.pixelOf({1.04, 0, -1}) && !view.pixelOf({1.07, 0, -1}) && !view.pixelOf({0, 0, 1}));
        QVERIFY(view.ray({200 + 400 * 0.70, 200}) && !view.ray({200 + 400 * 0.71, 200}));
    }

    void everyLensModelHasANameOfItsOwn() {
        for (int index = 0; index <= static_cast<int>(LensModel::Unknown); ++index)
            QVERIFY(lensModelNamed(lensModelName(static_cast<LensModel>(index))) == static_cast<LensModel>(index));
    }
};

SIGHTLINE_TEST(ProjectionTest)

} // namespace sightline::test

#include "projection_test.moc"
