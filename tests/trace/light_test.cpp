#include "core/scene/panorama.h"
#include "tests/support/test.h"
#include "tests/trace/photo_props.h"

#include <numbers>

namespace sightline::test {

/// Every expected value is a closed form.
class TracedLightTest : public QObject {
    Q_OBJECT

    static constexpr double pi = std::numbers::pi;

    static Props floorOf(float albedo) {
        return Props().add(panelAt({0, 0, 0}, {50, 0, 0}, {0, 0, -50}), lambert(albedo));
    }
    /// Through a lens so long that it sees only that point.
    static double radianceAt(const Props& props, const glm::dvec3& point, const FrameOptions& options) {
        View view = viewTowards(point + glm::dvec3(0, 0.3, 0.4), point);
        view.focal = glm::dvec2(1e4);
        return middleRadiance(props, view, options).g;
    }
    static PlacedLight lampAt(const glm::dvec3& position, double candela) {
        return {{.intensity = candela, .radius = 0.01}, 0, position};
    }

private slots:
    void aConvexLambertBodyShowsItsAlbedo() {
        for (const glm::dvec3& place : {glm::dvec3(0), glm::dvec3(500'000, 100, 5'400'000)}) {
            const Props box = Props().addBox(place, glm::vec3(1), lambert(0.7F));
            VERIFY_CLOSE(middleRadiance(box, viewTowards(place + glm::dvec3(3, 2, 4), place), photoUnder(1, 4)),
                         glm::dvec3(0.7), 1e-4);
        }
    }

    void noLobeGainsEnergyInAWhiteFurnace() {
        struct Case {
            const char* name;
            Material material;
            double least;
        };
        const glm::vec4 white(1);
        for (const float roughness : {0.0F, 0.4F, 1.0F})
            for (const Case& each : std::initializer_list<Case>{
                     {"plastic", {.color = white, .roughness = roughness}, 0.98},
                     {"metal", {.color = white, .metallic = 1, .roughness = roughness}, 0.97},
                     {"coat", {.color = white, .clearCoat = 1, .clearCoatRoughness = roughness}, 0.97},
                     {"sheen", {.color = white, .sheenColor = glm::vec3(1), .sheenRoughness = roughness}, 0.97},
                     {"blend", {.color = {1, 1, 1, 0.4F}, .roughness = roughness, .alphaMode = AlphaMode::Blend}, 0.95},
                     // Rough glass loses what bounces between its microfacets.
                     {"pane", {.color = white, .roughness = roughness, .transmission = 1}, roughness == 0 ? 0.95 : 0},
                     {"glass",
                      {.color = white, .roughness = roughness, .transmission = 1, .thickness = 1},
                      roughness == 0 ? 0.98 : 0}}) {
                Props props;
                addBall(props, {0, 0, 0}, 0.5, each.material);
                const double radiance = middleRadiance(props, viewTowards({0, 0, 5}, {0, 0, 0}), photoUnder(1, 64)).g;
                QVERIFY2(
                    radiance < 1.005 && radiance > each.least,
                    qPrintable(QString("%1 at roughness %2 gives %3").arg(each.name).arg(roughness).arg(radiance)));
            }
    }

    void aLampFollowsTheInverseSquareAndCosineLaws() {
        for (const glm::dvec3& lamp : {glm::dvec3(0, 1, 0), glm::dvec3(0, 3, 0), glm::dvec3(4, 3, 0)}) {
            const double distance = glm::length(lamp);
            const double expected = 0.5 / pi * 100 * (lamp.y / distance) / (distance * distance);
            VERIFY_CLOSE(radianceAt(floorOf(0.5F).add(lampAt(lamp, 100)), {0, 0, 0}, photoUnder(0, 4)) / expected, 1.0,
                         1e-3);
        }
    }

    void manyLampsAddUp() {
        Props props = floorOf(0.5F);
        double lux = 0;
        for (int i = 0; i < 200; ++i) {
            const glm::dvec3 lamp(0.05 * i - 5, 2, 0);
            props.add(lampAt(lamp, 1));
            lux += lamp.y / std::pow(glm::length(lamp), 3);
        }
        VERIFY_CLOSE(radianceAt(props, {0, 0, 0}, photoUnder(0, 16)) / (0.5 / pi * lux), 1.0, 0.01);
    }

    void aLampsSizeSoftensItsShadow() {
        // A roof half-way up ends right under the lamp, so the penumbra is as wide as the lamp.
        Props props = floorOf(1).add(panelAt({-5, 2, 0}, {5, 0, 0}, {0, 0, 5}), lambert(0));
        props.add(PlacedLight{{.intensity = 16 * pi, .radius = 0.2}, 0, {0, 4, 0}});
        VERIFY_CLOSE(radianceAt(props, {-0.21, 0, 0}, photoUnder(0, 16)), 0.0, 1e-6);
        VERIFY_CLOSE(radianceAt(props, {0, 0, 0}, photoUnder(0, 16)), 0.5, 0.01);
        VERIFY_CLOSE(radianceAt(props, {0.21, 0, 0}, photoUnder(0, 16)), 1.0, 0.01);
    }

    void aGlowingSquareGivesItsFormFactor() {
        const Props props = floorOf(0.5F).add(panelAt({0, 1, 0}, {1, 0, 0}, {0, 0, 1}),
                                              {.color = {0, 0, 0, 1}, .emission = glm::vec3(3), .specular = 0});
        const double formFactor = 4 / pi * std::sqrt(0.5) * std::atan(std::sqrt(0.5));
        VERIFY_CLOSE(radianceAt(props, {0, 0, 0}, photoUnder(0, 16)), 0.5 * 3 * formFactor, 0.005);
    }

    void lightBouncesWithoutEndInAClosedRoom() {
        // Where all walls glow alike, the radiance is the emission over one less the albedo.
        Material wall = lambert(0.8F);
        wall.emission = glm::vec3(1);
        const Props room = Props().addBox({0, 0, 0}, {2, 1.5, 3}, wall);
        VERIFY_CLOSE(meanAround(photoOf(room, viewTowards({1, 0, 2}, {-2, -1, -3}), photoUnder(0, 4)), {50, 50}, 50),
                     glm::dvec3(5), 0.1);
    }

    void theSunComesThroughAWindowPane() {
        const PlacedLight sun{{.kind = Light::Kind::Sun, .intensity = pi}, 0, {0, 0, 0}, {0, -1, 0}};
        const auto under = [&](const Material& pane, double thickness) {
            Props props = floorOf(0.1F).add(sun).add(panelAt({0, 5, 0}, {1, 0, 0}, {0, 0, -1}), pane);
            if (thickness > 0)
                props.add(panelAt({0, 5 - thickness, 0}, {1, 0, 0}, {0, 0, 1}), pane);
            return radianceAt(props, {0, 0, 0}, photoUnder(0, 4)) / 0.1;
        };
        VERIFY_CLOSE(under({.color = {0, 0, 0, 0.25F}, .alphaMode = AlphaMode::Blend}, 0), 0.75, 0.005);
        VERIFY_CLOSE(under({.color = glm::vec4(1), .roughness = 0, .transmission = 1}, 0), 0.96, 0.005);
        // Two faces, and Beer's law between them.
        VERIFY_CLOSE(under({.color = glm::vec4(1),
                            .roughness = 0,
                            .transmission = 1,
                            .thickness = 1,
                            .attenuationColor = glm::vec3(0.5F),
                            .attenuationDistance = 0.05F},
                           0.1),
                     0.96 * 0.96 * 0.25, 0.005);
        VERIFY_CLOSE(under(lambert(0), 0), 0.0, 1e-6);
    }

    void waterAbsorbsOnTheWayToWhatLiesInIt() {
        Props props = Props().add(panelAt({0, 0, 0}, {9, 0, 0}, {0, 0, -9}), unlitPaint({1, 1, 1}));
        props.add(panelAt({0, 2, 0}, {9, 0, 0}, {0, 0, -9}), {.color = glm::vec4(1),
                                                              .roughness = 0,
                                                              .transmission = 1,
                                                              .thickness = 1,
                                                              .attenuationColor = glm::vec3(0.5F),
                                                              .attenuationDistance = 1});
        VERIFY_CLOSE(middleRadiance(props, viewTowards({0, 5, 0}, {0, 0, 0}, true), photoUnder(0, 4)).g, 0.96 * 0.25,
                     0.012);
    }

    void aGlowingCeilingThatIsCutAwayStillShines() {
        const Props props = floorOf(0.5F).add(panelAt({0, 1, 0}, {1, 0, 0}, {0, 0, 1}),
                                              {.color = {0, 0, 0, 1}, .emission = glm::vec3(3), .specular = 0});
        FrameOptions options = photoUnder(0, 16);
        options.section = 0.5;
        const double formFactor = 4 / pi * std::sqrt(0.5) * std::atan(std::sqrt(0.5));
        VERIFY_CLOSE(middleRadiance(props, viewTowards({0, 5, 0}, {0, 0, 0}, true), options, 2).g, 0.5 * 3 * formFactor,
                     0.02);
    }

    void glassBendsLightBySnellsLaw() {
        // At 45 degrees, a slab a metre thick moves what is under it by tan 45 - tan(asin(sin 45 / 1.5)).
        const double shift = 1 - std::tan(std::asin(std::sqrt(0.5) / 1.5));
        Props props;
        props.addBox({0, 1, 0}, {9, 0.5, 9},
                     {.color = glm::vec4(1), .roughness = 0, .transmission = 1, .thickness = 1});
        props.add(panelAt({0, 0, shift}, {1, 0, 0}, {0, 0, -0.02}), unlitPaint({1, 1, 1}));
        View narrow = viewTowards({0, 3, 3}, {0, 0, 0});
        narrow.focal = glm::dvec2(1e4);
        VERIFY_CLOSE(middleRadiance(props, narrow, photoUnder(0, 16)).g, 0.96 * 0.96, 0.02);
    }

    void aPanoramasBrightSpotLightsByItsSolidAngleAndTurnsWithIt() {
        Panorama panorama{{64, 32}, std::vector(size_t{64} * 32, glm::vec3(0))};
        panorama.texels[16 * 64 + 32] = glm::vec3(1000); // At the horizon, towards -Z.
        const double lux = 1000 * (2 * pi / 64) * (pi / 32);
        FrameOptions options = photoUnder(0, 16);
        options.environment = {.kind = Environment::Kind::Panorama, .panorama = std::make_shared<Panorama>(panorama)};
        const Props box = Props().addBox({0, 0, 0}, glm::vec3(1), lambert(1));
        const auto faceTowards = [&](const glm::dvec3& side) {
            return middleRadiance(box, viewTowards(5.0 * side, {0, 0, 0}), options).g;
        };
        VERIFY_CLOSE(faceTowards({0, 0, -1}) / (lux / pi), 1.0, 0.02);
        VERIFY_CLOSE(faceTowards({0, 0, 1}), 0.0, 1e-6);
        options.environment.rotation = 90;
        VERIFY_CLOSE(faceTowards({-1, 0, 0}) / (lux / pi), 1.0, 0.02);
    }
};

SIGHTLINE_TEST(TracedLightTest)

} // namespace sightline::test

#include "light_test.moc"
