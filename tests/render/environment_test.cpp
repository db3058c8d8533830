#include "core/world/environment_light.h"
#include "tests/render/props.h"
#include "tests/support/test.h"

#include <numbers>

namespace sightline::test {

/// Light from the sky, a panorama and a plain colour, in both rasterised qualities.
class RenderEnvironmentTest : public QObject {
    Q_OBJECT

    static constexpr std::array qualities{Quality::Draft, Quality::Shaded};
    static constexpr double pi = std::numbers::pi;

    OffscreenRenderer m_offscreen;

    static FrameOptions under(Quality quality, const std::function<glm::vec3(const glm::vec3&)>& radiance) {
        auto panorama = std::make_shared<Panorama>(Panorama{.size = {256, 128}});
        for (int i = 0; i < 256 * 128; ++i)
            panorama->texels.push_back(
                radiance(Panorama::directionAt((glm::vec2(i % 256, i / 256) + 0.5F) / glm::vec2(256, 128))));
        return {.settings = {.quality = quality},
                .environment = {.kind = Environment::Kind::Panorama, .panorama = panorama}};
    }

    static FrameOptions underSky(Quality quality) {
        return {.settings = {.quality = quality},
                .environment = {.kind = Environment::Kind::Sky, .daylight = {.sun = glm::dvec2(90, 45)}}};
    }

    static View fromAbove() { return viewTowards({0, 9, 0}, {0, 0, 0}, true); }

    glm::dvec3 radianceOf(const Props& props, const View& view, const FrameOptions& options,
                          glm::ivec2 pixel = {50, 50}) {
        return radianceAt(pictureOf(m_offscreen, props, view, Pass::Radiance, options), pixel);
    }

private slots:
    void aConvexLambertBodyUnderWhiteShowsItsAlbedo() {
        for (const Quality quality : qualities) {
            FrameOptions options = underWhite(quality);
            options.settings.samples = 1;
            const Picture picture = pictureOf(m_offscreen, Props().addBox({0, 0, 0}, {1, 1, 1}, matte(0.7F)),
                                              viewTowards({3, 2, 4}, {0, 0, 0}), Pass::Radiance, options);
            VERIFY_CLOSE(radianceAt(picture, {0, 0}), glm::dvec3(1), 1e-5);
            VERIFY_CLOSE(radianceAt(picture, {50, 50}), glm::dvec3(0.7), 0.002);
            int darkened = 0; // A normal that is found from depths may be off on an edge.
            for (int i = 0; i < 100 * 100; ++i)
                darkened += radianceAt(picture, {i % 100, i / 100}).g < 0.69 ? 1 : 0;
            QVERIFY2(darkened < 20, qPrintable(QString::number(darkened)));
        }
    }

    void radianceIsAPlainMeanAndHasNoCeiling() {
        const Material glowing{.color = {0, 0, 0, 1}, .roughness = 1, .emission = {1000, 0, 0}};
        const Props panel = Props().add(panelAt({0.025, 0, 0}), glowing); // Its edge halves a pixel.
        FrameOptions options = underWhite(Quality::Draft, 2);
        options.environment.exposure = 3;
        VERIFY_CLOSE(radianceOf(panel, viewTowards({0, 0, 5}, {0, 0, 0}), options, {30, 50}), glm::dvec3(501, 1, 1),
                     0.01);
    }

    void aLampFollowsItsLawsInPhysicalUnits() {
        const Props props =
            Props().add(floorAt({0, 0, 0}, 3), matte(0.5F)).add({{.intensity = 800}, 9, {0.025, 2, 0.025}});
        for (const Quality quality : qualities) {
            const Picture picture = pictureOf(m_offscreen, props, fromAbove(), Pass::Radiance, underWhite(quality, 0));
            VERIFY_CLOSE(radianceAt(picture, {50, 50}).g, 0.5 / pi * 800 / 4, 0.05);
            VERIFY_CLOSE(radianceAt(picture, {90, 50}).g, 0.5 / pi * 800 / 8 * std::sqrt(0.5), 0.05);
        }
    }

    void halfAPanoramaLightsByTheCosineAndTurns() {
        const Props wall = Props().add(panelAt({0, 0, 0}), matte(1));
        for (const Quality quality : qualities) {
            FrameOptions options = under(quality, [](const glm::vec3& from) { return glm::vec3(from.x > 0 ? 2 : 0); });
            for (const double degrees : {0.0, 30.0, 90.0, -90.0}) { // Counter-clockwise from above, +X turns to -Z.
                options.environment.rotation = degrees;
                VERIFY_CLOSE(radianceOf(wall, viewTowards({0, 0, 5}, {0, 0, 0}), options).g,
                             1 - std::sin(glm::radians(degrees)), 0.01);
            }
        }
    }

    void thePanoramaIsBehindTheSceneAndInItsMirrors() {
        const FrameOptions options = under(Quality::Shaded, [](const glm::vec3& from) { return 1.0F + from; });
        for (const glm::dvec3 eye : {glm::dvec3(1, 2, 3), {-3, 1, 1}, {3, -1, 1}, {1, -3, 1}, {0, 3, 1}, {1, 1, -3}}) {
            View view = viewTowards(eye, {0, 0, 0});
            view.principal = {50.5, 50.5};
            const glm::dvec3 ray = -glm::normalize(eye);
            const glm::dvec3 reflected = ray * glm::dvec3(1, 1, -1);
            VERIFY_CLOSE(radianceOf(Props(), view, options), 1.0 + ray, 0.01);
            const auto mirrored = [&](float roughness) {
                return radianceOf(Props().add(panelAt({0, 0, 0}),
                                              {.color = glm::vec4(1), .metallic = 1, .roughness = roughness}),
                                  view, options) -
                       1.0;
            };
            VERIFY_CLOSE(mirrored(0), reflected, 0.02);
            const double kept = glm::dot(mirrored(0.7F), reflected); // Between a mirror's 1 and a cosine lobe's 2/3.
            QVERIFY(kept > 0.67 && kept < 0.9);
        }
    }

    void aSunInAPanoramaKeepsItsLightAndCastsShadows() {
        const glm::vec3 toSun = glm::normalize(glm::vec3(1, 1, 0));
        const Props props = Props().add(floorAt({0, 0, 0}, 3), matte(1)).add(floorAt({6, 7, 0}, 0.5F));
        const double radius = glm::radians(5.0);
        for (const Quality quality : qualities) {
            const FrameOptions options = under(quality, [&](const glm::vec3& from) {
                return glm::vec3(glm::dot(from, toSun) > std::cos(radius) ? 1001 : 1);
            });
            const Picture picture = pictureOf(m_offscreen, props, fromAbove(), Pass::Radiance, options);
            const double lit = 1 + 1000 * std::pow(std::sin(radius), 2) * toSun.y;
            VERIFY_CLOSE(radianceAt(picture, {70, 50}).g, lit, 0.05 * lit);
            VERIFY_CLOSE(radianceAt(picture, {30, 50}).g, 1, 0.2 * lit); // Some of it stands for bounced light.
        }
    }

    void theSkyLightsAFloorAndIsToneMappedOnce() {
        const Props floor = Props().add(floorAt({0, 0, 0}, 3), matte(0.6F));
        for (const Quality quality : qualities) {
            FrameOptions options = underSky(quality);
            const EnvironmentLight light = environmentLightOf(options.environment, *floor.renderScene());
            const glm::dvec3 radiance = radianceOf(floor, fromAbove(), options);
            VERIFY_CLOSE(radiance / glm::dvec3(light.illuminance(yUp)), glm::dvec3(0.6 / pi), 0.004);
            for (const double stops : {-1.0, 2.0}) {
                options.environment.exposure = stops;
                const double exposed = radiance.g / light.white * std::exp2(stops);
                const double shown = exposed < 0.75 ? exposed : 1 - 0.0625 / (exposed - 0.5);
                VERIFY_CLOSE(rgbAt(pictureOf(m_offscreen, floor, fromAbove(), Pass::Color, options), {50, 50}).g,
                             255 * linearToSrgb(static_cast<float>(shown)), 1);
            }
        }
    }

    void theBackgroundMayDifferFromTheLight() {
        const Props wall = Props().add(panelAt({0, 0, 0}));
        const auto seen = [&](const FrameOptions& options) {
            return pictureOf(m_offscreen, wall, viewTowards({0, 0, 5}, {0, 0, 0}), Pass::Color, options);
        };
        FrameOptions options = underSky(Quality::Shaded);
        const Picture sky = seen(options);
        QVERIFY(rgbAt(sky, {5, 5}).b > rgbAt(sky, {5, 5}).r + 30);
        options.environment.background = glm::vec3(1, 0, 0);
        QCOMPARE(rgbAt(seen(options), {5, 5}), glm::dvec3(255, 0, 0));
        options.ownBackground.emplace();
        QCOMPARE(valueAt<glm::u8vec4>(seen(options), {5, 5}).a, 0);
        QCOMPARE(rgbAt(seen(options), {50, 50}), rgbAt(sky, {50, 50}));
        QCOMPARE(rgbAt(seen(underWhite(Quality::Shaded)), {5, 5}), glm::dvec3(255));
    }

    void theGroundLosesTheSunsShareInAShadow() {
        // A sun of 3 pi lux on the ground, and pi from all sides. The box's shadow reaches x = -2.2.
        const Props props = Props()
                                .addBox({0, 1, 0}, {0.2, 1, 0.5})
                                .add({{.kind = Light::Kind::Sun, .intensity = 3 * pi * std::sqrt(2)},
                                      9,
                                      {},
                                      glm::normalize(glm::dvec3(-1, -1, 0))});
        for (const Quality quality : qualities) {
            FrameOptions options = underWhite(quality);
            VERIFY_CLOSE(radianceOf(props, fromAbove(), options, {15, 50}).g, 1, 1e-4);
            options.environment.ground = Environment::Ground::On;
            VERIFY_CLOSE(radianceOf(props, fromAbove(), options, {15, 50}).g, 0.25, 0.01);
            VERIFY_CLOSE(radianceOf(props, fromAbove(), options, {85, 50}).g, 1, 1e-4);
            options.ownBackground.emplace();
            const Picture cutOut = pictureOf(m_offscreen, props, fromAbove(), Pass::Color, options);
            VERIFY_CLOSE(valueAt<glm::u8vec4>(cutOut, {15, 50}).a, 255 - 137, 12); // 137 is a quarter, in sRGB.
            QCOMPARE(valueAt<glm::u8vec4>(cutOut, {85, 50}).a, 0);
        }
    }

    void underARoofTheLightIsBrightAndNeutralAndChangesGently() {
        const Props porch = Props()
                                .add(floorAt({0, 3, -5}, 5))
                                .add(floorAt({0, 0, 0}, 10))
                                .add(panelAt({0, 1.5, -5}, {3, 0, 0}), matte(0.5F));
        FrameOptions options = underSky(Quality::Draft);
        const auto wallFrom = [&](double z) {
            return rgbAt(pictureOf(m_offscreen, porch, viewTowards({0, 1.5, z}, {0, 1.5, -5}), Pass::Color, options),
                         {50, 50});
        };
        const glm::dvec3 outside = wallFrom(2);
        const glm::dvec3 inside = wallFrom(-2);
        QVERIFY(inside.g > outside.g + 30);
        VERIFY_CLOSE(inside.r, inside.b, 10);
        for (int step = 0; step < 25; ++step)
            QVERIFY(gap(wallFrom(1.2 - 0.1 * step), wallFrom(1.1 - 0.1 * step)) < gap(inside, outside) / 3);
        options.settings.depthCue = false; // As for a data set.
        QCOMPARE(wallFrom(-2), outside);
    }
};

SIGHTLINE_TEST(RenderEnvironmentTest)

} // namespace sightline::test

#include "environment_test.moc"
