#include "core/geometry/picker.h"
#include "tests/render/props.h"
#include "tests/support/test.h"

namespace sightline::test {

/// Lenses that see further aside than a pinhole, from the middle of a room.
class WideLensTest : public QObject {
    Q_OBJECT

    static constexpr int side = 120;
    static constexpr glm::dvec3 halfRoom{2, 3, 4};

    OffscreenRenderer m_offscreen;

    /// Its walls have the ids 1 to 6: −X, +X, −Y and so on.
    static Props room() {
        return Props().addBox({0, 0, 0}, halfRoom, {.color = {1, 0, 0, 1}, .doubleSided = true, .unlit = true});
    }

    static Projection fisheye(double focal, const Box& scene = {-halfRoom, halfRoom}) {
        const glm::dvec2 size(side);
        Camera camera{.rig = Fps{{0, 0, 0}}, .lens = Lens::fromIntrinsics(glm::dvec2(focal), size / 2.0, size)};
        camera.lens.distortion = {LensModel::Fisheye};
        return projectionOf(camera, size, scene);
    }

    /// An equidistant fisheye has r = f θ.
    static glm::dvec3 directionAt(glm::ivec2 pixel, double focal) {
        const glm::dvec2 point = (glm::dvec2(pixel) + 0.5 - side / 2.0) / focal;
        const double angle = glm::length(point);
        return {glm::dvec2(point.x, -point.y) * std::sin(angle) / angle, -std::cos(angle)};
    }

    static double rangeAlong(const glm::dvec3& direction) {
        const glm::dvec3 reach = halfRoom / glm::abs(direction);
        return std::min({reach.x, reach.y, reach.z});
    }

    template <typename Check>
    static int pixelsWhere(const Check& check) {
        int count = 0;
        for (int i = 0; i < side * side; ++i)
            count += check(glm::ivec2(i % side, i / side)) ? 1 : 0;
        return count;
    }

private slots:
    void depthIsAlongTheRayOnlyBeyond180Degrees() {
        for (const double focal : {30.0, 60.0}) { // The corners are 162° and 81° from the axis.
            const Picture depth = pictureOf(m_offscreen, room(), fisheye(focal), Pass::Depth);
            QCOMPARE(pixelsWhere([&](glm::ivec2 pixel) {
                         const glm::dvec3 direction = directionAt(pixel, focal);
                         const double expected = rangeAlong(direction) * (focal == 30 ? 1 : -direction.z);
                         return !(std::abs(valueAt<float>(depth, pixel) / expected - 1) < 0.5 / focal);
                     }),
                     0);
        }
    }

    void picturesAndPicksAgreeAllRound() {
        const Picture ids = pictureOf(m_offscreen, room(), fisheye(30), Pass::Id);
        Picker picker;
        picker.setRenderScene(room().renderScene());
        for (int i = 0; i < side * side; i += 37) {
            const glm::ivec2 pixel(i % side, i / side);
            const glm::dvec3 point = directionAt(pixel, 30) * rangeAlong(directionAt(pixel, 30));
            const Hit hit = picker.pick(fisheye(30), glm::dvec2(pixel) + 0.5).value();
            VERIFY_CLOSE(hit.point, point, 1e-6);
            const glm::bvec3 nearWall = glm::greaterThan(glm::abs(point), halfRoom - 0.1);
            if (glm::dot(glm::vec3(nearWall), glm::vec3(1)) == 1)
                QCOMPARE(valueAt<uint32_t>(ids, pixel), hit.node);
        }
        QCOMPARE(picker.pickAll(fisheye(30), {0, 0}, {side, side}).size(), 6U);
        QCOMPARE(picker.pickAll(fisheye(30), {100, 55}, {115, 65}), std::vector<NodeId>{2});
    }

    void outsideTheFieldIsTheBackground() {
        const Projection view = fisheye(15); // The field ends 47 pixels from the middle.
        QVERIFY(!view.ray({2, 2}));
        QCOMPARE(valueAt<uint32_t>(pictureOf(m_offscreen, room(), view, Pass::Id), {2, 2}), 0U);
        for (const Quality quality : {Quality::Draft, Quality::Shaded, Quality::Photo}) {
            const FrameOptions options{.settings = {.quality = quality, .paths = 1, .denoise = false},
                                       .environment = {.background = glm::vec3(0, 0, 1)}};
            const Picture picture = pictureOf(m_offscreen, room(), view, Pass::Color, options);
            QCOMPARE(pixelsWhere([&](glm::ivec2 pixel) {
                         const double radius = glm::length(glm::dvec2(pixel) + 0.5 - side / 2.0);
                         const glm::dvec3 color = rgbAt(picture, pixel);
                         return radius < 45 ? color.b > 100 || color.r < 100
                                            : radius > 49 && color != glm::dvec3(0, 0, 255);
                     }),
                     0);
        }
    }

    void theBackdropHasNoSeams() {
        const Picture wide = pictureOf(m_offscreen, {}, fisheye(30), Pass::Color, {});
        const Picture plain = pictureOf(m_offscreen, {}, fisheye(30).pinhole(), Pass::Color, {});
        QCOMPARE(bytesApart(wide.bytes, plain.bytes, 1), 0U);
    }

    void aSectionIsOnePlaneAllRound() {
        FrameOptions options = onBlack();
        options.section = 1; // What lies more than a metre behind the eye is cut away.
        const Picture ids = pictureOf(m_offscreen, room(), fisheye(30), Pass::Id, options);
        Picker picker;
        picker.setRenderScene(room().renderScene());
        for (int i = 0; i < side * side; i += 37) {
            const glm::ivec2 pixel(i % side, i / side);
            const double behind = directionAt(pixel, 30).z * rangeAlong(directionAt(pixel, 30));
            if (std::abs(behind - 1) < 0.1)
                continue;
            QCOMPARE(valueAt<uint32_t>(ids, pixel) != 0, behind < 1);
            QCOMPARE(picker.pick(fisheye(30), glm::dvec2(pixel) + 0.5, options.section).has_value(), behind < 1);
        }
    }
};

SIGHTLINE_TEST(WideLensTest)

} // namespace sightline::test

#include "lenses_test.moc"
