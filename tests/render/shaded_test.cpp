#include "tests/render/props.h"
#include "tests/support/test.h"

#include <glm/gtc/matrix_transform.hpp>

#include <numbers>

namespace sightline::test {

/// What the Shaded quality adds to Draft.
class RenderShadedTest : public QObject {
    Q_OBJECT

    static constexpr double pi = std::numbers::pi;

    OffscreenRenderer m_offscreen;

    static View headOn() { return viewTowards({0, 0, 5}, {0, 0, 0}, true); }
    static View fromAbove() { return viewTowards({0, 9, 0}, {0, 0, 0}, true); }
    static FrameOptions inTheDark() { return underWhite(Quality::Shaded, 0); }

    /// Gives a white floor a radiance of 1.
    static PlacedLight sunFrom(const glm::dvec3& towards, const glm::vec3& color = glm::vec3(1)) {
        return {{.kind = Light::Kind::Sun, .color = color, .intensity = pi / glm::normalize(towards).y},
                9,
                {},
                -glm::normalize(towards)};
    }

    static Material glass() { return {.color = glm::vec4(1), .roughness = 0, .transmission = 1}; }
    static Material glowing(const glm::vec3& light) {
        return {.color = {0, 0, 0, 1}, .roughness = 1, .emission = light};
    }

    Picture radianceOf(const Props& props, const View& view,
                       const FrameOptions& options = underWhite(Quality::Shaded)) {
        return pictureOf(m_offscreen, props, view, Pass::Radiance, options);
    }

private slots:
    void aCornerIsOccludedAndTheOpenIsNot() {
        const Props corner = Props()
                                 .add(floorAt({0, 0, 0}, 9), matte(0.01F))
                                 .add(panelAt({0, 0, 0}, {9, 0, 0}, {0, 9, 0}), matte(0.01F));
        for (const bool orthographic : {false, true}) {
            const Picture picture = radianceOf(corner, viewTowards({0, 4, 4}, {0, 0, 0}, orthographic).scaled(4));
            for (const int row : {198, 201}) // Each half of the corner hides half of the other's sky.
                VERIFY_CLOSE(radianceAt(picture, {200, row}).g / 0.01, 0.5, 0.15);
            VERIFY_CLOSE(radianceAt(picture, {0, 198}).g / radianceAt(picture, {200, 198}).g, 1,
                         0.1); // At the border too.
            VERIFY_CLOSE(radianceAt(picture, {200, 20}).g / 0.01, 1, 0.005);
            VERIFY_CLOSE(radianceAt(picture, {200, 380}).g / 0.01, 1, 0.005);
        }
    }

    void sunShadowsAreCrispInAVeryLargeScene() {
        for (const glm::dvec3 place : {glm::dvec3(0), {500'000, 100, 5'400'000}}) {
            // The awning's shadow ends at x = 0, which is between the columns 99 and 100.
            const Props props = Props()
                                    .add(floorAt(place, 5000), matte(1))
                                    .add(floorAt(place + glm::dvec3(5, 3, 0), 2))
                                    .add(sunFrom({1, 1, 0}));
            for (const bool orthographic : {false, true}) {
                View view = viewTowards(place + glm::dvec3(0, 1.6, 3), place, orthographic).scaled(2);
                view.farClip = 1e4;
                const Picture picture = radianceOf(props, view, inTheDark());
                VERIFY_CLOSE(radianceAt(picture, {97, 100}).g, 1, 0.01);
                VERIFY_CLOSE(radianceAt(picture, {102, 100}).g, 0, 0.01);
                for (int row = 2; row < 200 && !orthographic; ++row) // No acne, in any cascade.
                    VERIFY_CLOSE(radianceAt(picture, {10, row}).g, 1, 0.01);
            }
        }
    }

    void everySunCastsItsOwnShadow() {
        const Props props = Props()
                                .add(floorAt({0, 0, 0}, 3), matte(1))
                                .add(floorAt({0, 1.5, 0}, 0.5F))
                                .add(sunFrom({1, 1, 0}, {1, 0, 0}))
                                .add(sunFrom({-1, 1, 0}, {0, 1, 0}));
        const Picture picture = radianceOf(props, fromAbove(), inTheDark());
        VERIFY_CLOSE(radianceAt(picture, {20, 50}), glm::dvec3(0, 1, 0), 0.01);
        VERIFY_CLOSE(radianceAt(picture, {80, 50}), glm::dvec3(1, 0, 0), 0.01);
    }

    void whatASectionCutsAwayCastsNoShadow() {
        const Props house = Props()
                                .add(floorAt({0, 0, 0}, 3), matte(1))
                                .add(floorAt({0, 3, 0}, 9))
                                .add(panelAt({0, 1.5, 0}, {0, 0, 3}, {0, 1.5, 0}))
                                .add(sunFrom({1, 1, 0}));
        FrameOptions options = inTheDark();
        options.section = 1;
        const Picture plan = radianceOf(house, fromAbove(), options);
        VERIFY_CLOSE(radianceAt(plan, {33, 50}).g, 0, 0.01); // The metre of wall that is left.
        VERIFY_CLOSE(radianceAt(plan, {27, 50}).g, 1, 0.01);
    }

    void aLampCastsShadowsEveryWay() {
        for (const int lamps : {1, 40}) {
            Props room = Props().addBox({0, 0, 0}, {2, 2, 2}, matte(1));
            for (int i = 0; i < lamps; ++i)
                room.add({{.intensity = 4 * pi / lamps}, 99});
            const auto axesOf = [](int side) {
                const glm::dmat3 axes(side < 3 ? 1 : -1);
                return glm::dmat3(axes[side % 3], axes[(side + 1) % 3], axes[(side + 2) % 3]);
            };
            const glm::dvec3 shadow(2, 1, 0.5);
            for (int side = 0; side < 6; ++side)
                room.add(panelAt(axesOf(side) * shadow / 4.0, axesOf(side)[1] * 0.06, axesOf(side)[2] * 0.06));
            const RenderScenePtr renderScene = room.renderScene();
            for (int side = 0; side < 6; ++side) {
                const View view = viewTowards(axesOf(side)[0], 2.0 * axesOf(side)[0], true);
                Progress progress;
                const Picture picture = m_offscreen.render(renderScene, view, inTheDark(), Pass::Radiance, progress);
                const auto at = [&](const glm::dvec3& place) {
                    return radianceAt(picture, view.project(axesOf(side) * place)).g;
                };
                VERIFY_CLOSE(at(shadow), 0, 0.01);
                for (const glm::dvec3 open : {glm::dvec3(2, -1, 0.5), {2, 1, -0.5}, {2, 0.3, 1}, {2, -1.8, 1.8}})
                    VERIFY_CLOSE(at(open), 8 / std::pow(glm::length(open), 3), 0.03);
            }
        }
    }

    void tilesLeaveNoSeams() {
        Props row = Props().add(panelAt({0, 0, -1}, {60, 0, 0}, {0, 9, 0}));
        Material frosted = glass();
        frosted.roughness = 0.5F;
        row.add(panelAt({0, 0.5, 1}, {60, 0, 0}, {0, 0.4, 0}), frosted);
        for (int i = -6; i <= 6; ++i)
            row.addBox({i * 1.3, 0, -0.5}, {0.4, 0.5, 0.5});
        const auto strip = [&](double left) {
            const View view = viewTowards({0, 1, 8}, {0, 0, 0}).scaled(3).cropped({left, 100}, {2200, 100});
            return pictureOf(m_offscreen, row, view, Pass::Color, underWhite(Quality::Shaded));
        };
        const Picture inOneTile = strip(-500);
        const Picture acrossTwo = strip(-1901);
        int different = 0;
        for (int i = 0; i < 290 * 100; ++i)
            different +=
                gap(rgbAt(inOneTile, {500 + i % 290, i / 290}), rgbAt(acrossTwo, {1901 + i % 290, i / 290})) > 3 ? 1
                                                                                                                 : 0;
        QVERIFY2(different < 30, qPrintable(QString::number(different))); // An edge may round the other way.
    }

    void aDenseCloudShowsItsStepsByEyeDomeLighting() {
        auto cloud = std::make_shared<Geometry>(Geometry{.kind = GeometryKind::Points});
        for (int i = 0; i < 120 * 120; ++i)
            cloud->positions.emplace_back(i % 120 / 30.0 - 2, std::floor(i / 120.0) / 30 - 2, i % 120 < 60 ? 0 : 1);
        cloud->updateBounds();
        const auto darkestByTheStep = [&](Quality quality) {
            const Picture picture =
                pictureOf(m_offscreen, Props().add(cloud, matte(1)), headOn(), Pass::Color, underWhite(quality, 0));
            double darkest = 255;
            for (int x = 45; x < 55; ++x)
                darkest = std::min(darkest, rgbAt(picture, {x, 50}).g);
            return glm::dvec3(rgbAt(picture, {30, 50}).g, darkest, rgbAt(picture, {70, 50}).g);
        };
        QCOMPARE(darkestByTheStep(Quality::Draft), glm::dvec3(255));
        const glm::dvec3 shaded = darkestByTheStep(Quality::Shaded);
        QVERIFY(shaded.x == 255 && shaded.y < 220 && shaded.z == 255);
    }

    void noLayerGainsEnergyInAWhiteFurnace() {
        const glm::vec4 white(1);
        for (const float roughness : {0.0F, 0.5F, 1.0F})
            for (Material material :
                 {Material{.color = white}, Material{.color = white, .metallic = 1}, glass(),
                  Material{.color = white, .ior = 2.4F, .specularColor = {1, 2, 9}},
                  Material{.color = white, .clearCoat = 1, .clearCoatRoughness = roughness},
                  Material{.color = white, .sheenColor = glm::vec3(1), .sheenRoughness = roughness}})
                for (const double aside : {0.0, 20.0}) {
                    material.roughness = roughness;
                    const glm::dvec3 seen = radianceAt(radianceOf(Props().add(panelAt({0, 0, 0}), material),
                                                                  viewTowards({aside, 0, 5}, {0, 0, 0}, true)),
                                                       {50, 50});
                    VERIFY_CLOSE(std::max({seen.r, seen.g, seen.b}), 1, 0.005);
                }
    }

    void reflectanceFollowsFresnel() {
        const auto reflected = [&](Material material) {
            material.color = {0, 0, 0, 1};
            material.roughness = 0;
            return radianceAt(radianceOf(Props().add(panelAt({0, 0, 0}), material), headOn()), {50, 50});
        };
        VERIFY_CLOSE(reflected({}), glm::dvec3(0.04), 1e-3);
        VERIFY_CLOSE(reflected({.ior = 3}), glm::dvec3(0.25), 1e-3);
        VERIFY_CLOSE(reflected({.ior = 3, .specular = 0.5F, .specularColor = {1, 0.4, 0}}), glm::dvec3(0.125, 0.05, 0),
                     1e-3);
        VERIFY_CLOSE(reflected({.specular = 0, .clearCoat = 0.5F}), glm::dvec3(0.02), 1e-3);
    }

    void glassTintsAbsorbsAndLetsTheSunIn() {
        const auto through = [&](const Material& material) {
            return radianceAt(
                radianceOf(Props().add(panelAt({0, 0, -1}), glowing(glm::vec3(1))).add(panelAt({0, 0, 0}), material),
                           headOn(), inTheDark()),
                {50, 50});
        };
        Material tinted = glass();
        tinted.color = {1, 0.5, 0, 1};
        VERIFY_CLOSE(through(tinted), 0.96 * glm::dvec3(1, 0.5, 0), 1e-3);
        Material solid = glass();
        solid.thickness = 0.2F;
        solid.attenuationDistance = 0.1F;
        solid.attenuationColor = {1, 0.5, 0.2};
        VERIFY_CLOSE(through(solid), 0.96 * glm::dvec3(1, 0.25, 0.04), 1e-3);
        const Props greenhouse =
            Props().add(floorAt({0, 0, 0}, 3), matte(1)).add(floorAt({10, 10, 0}, 9), glass()).add(sunFrom({1, 1, 0}));
        VERIFY_CLOSE(radianceAt(radianceOf(greenhouse, fromAbove(), inTheDark()), {50, 50}).g, 1, 0.01);
    }

    void aSolidShiftsWhatIsBehindItBySnellsLaw() {
        Material solid = glass();
        solid.thickness = 0.4F;
        const Props props = Props()
                                .add(panelAt({0, 0, -2}, {0.1, 0, 0}, {0, 0.1, 0}), unlitPaint({1, 0, 0}))
                                .add(panelAt({0, 0, 0}, {1, 0, 1}), solid);
        const double bend = pi / 4 - std::asin(std::sin(pi / 4) / 1.5);
        const Picture picture = pictureOf(m_offscreen, props, headOn().scaled(4), Pass::Color, inTheDark());
        VERIFY_CLOSE(redCentre(picture), glm::dvec2(200 - 80 * 0.4 * std::sin(bend), 200), 0.5);
    }

    void clayKeepsItsWindows() {
        FrameOptions options = underWhite(Quality::Shaded);
        options.settings.style = Style::Clay;
        const Props window = Props().add(panelAt({0, 0, 0}), glass());
        VERIFY_CLOSE(radianceAt(radianceOf(window, headOn(), options), {50, 50}), glm::dvec3(1), 1e-3);
    }

    void draftBlendsGlass() {
        Material red = glass();
        red.color = {1, 0, 0, 1};
        Material blended = red;
        blended.transmission = 0;
        blended.alphaMode = AlphaMode::Blend;
        blended.color.a = 0.25F;
        const auto seen = [&](const Material& material) {
            return pictureOf(m_offscreen, Props().add(panelAt({0, 0, -1})).add(panelAt({0, 0, 0}), material), headOn())
                .bytes;
        };
        QCOMPARE(bytesApart(seen(red), seen(blended)), 0U);
    }

    void storedTangentsTurnTheNormalMap() {
        const auto image = std::make_shared<Image>(Image{.size = {1, 1}, .rgba = {64, 204, 207, 255}});
        const glm::vec3 slope = glm::vec3(64, 204, 207) / 127.5F - 1.0F;
        const auto bumpy = panelAt({0, 0, 0});
        bumpy->normals.assign(4, {0, 0, 1});
        bumpy->tangents.assign(4, {0, 1, 0, -1}); // The bitangent is +X.
        const auto sloped = panelAt({0, 0, 0});
        sloped->normals.assign(4, glm::normalize(glm::vec3(slope.y, slope.x, slope.z)));
        const FrameOptions options{.settings = {.quality = Quality::Shaded}};
        for (const glm::dvec3 scale : {glm::dvec3(1, 1, 1), {-1, 1, 1}, {-1, 1, -1}}) { // Mirrored; from behind.
            const auto seen = [&](const std::shared_ptr<Geometry>& panel, const Material& material) {
                return rgbAt(pictureOf(m_offscreen, Props().add(panel, material, glm::scale(glm::dmat4(1), scale)),
                                       headOn(), Pass::Color, options),
                             {50, 50});
            };
            VERIFY_CLOSE(seen(bumpy, {.normalMap = {image}}), seen(sloped, {}), 1);
        }
    }
};

SIGHTLINE_TEST(RenderShadedTest)

} // namespace sightline::test

#include "shaded_test.moc"
