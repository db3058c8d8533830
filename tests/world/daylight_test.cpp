#include "core/scene/color_temperature.h"
#include "core/scene/render_scene.h"
#include "core/world/environment_light.h"
#include "core/world/sun_position.h"
#include "core/world/tone_curve.h"
#include "tests/support/test.h"

namespace sightline::test {

class DaylightTest : public QObject {
    Q_OBJECT

    static EnvironmentLight skyWith(const Daylight& daylight, const glm::dvec3& up = yUp) {
        return environmentLightOf({.kind = Environment::Kind::Sky, .daylight = daylight}, {.up = up});
    }

private slots:
    // Reda and Andreas, "Solar Position Algorithm for Solar Radiation Applications", NREL/TP-560-34302, appendix 5.
    void theSunIsWhereNrelHasIt() {
        const SunPosition sun = sunPosition({39.742476, -105.1786, 2003, 10, 17, 12 + 30.5 / 60, -7});
        VERIFY_CLOSE(90 - sun.elevation, 50.11162, 0.01);
        VERIFY_CLOSE(sun.azimuth, 194.34024, 0.01);
    }

    void northIsAtTheTopOfAPlanUntilItIsTurned() {
        const auto towardsSun = [](double azimuth, double north, const glm::dvec3& up) {
            return glm::dvec3(skyWith({.north = north, .sun = glm::dvec2(azimuth, 30)}, up).suns.at(0).direction);
        };
        const double level = std::sqrt(0.75);
        VERIFY_CLOSE(towardsSun(0, 0, yUp), glm::dvec3(0, 0.5, -level), 1e-6);
        VERIFY_CLOSE(towardsSun(90, 0, yUp), glm::dvec3(level, 0.5, 0), 1e-6);
        VERIFY_CLOSE(towardsSun(0, 90, yUp), glm::dvec3(level, 0.5, 0), 1e-6);
        VERIFY_CLOSE(towardsSun(0, 0, zUp), glm::dvec3(0, level, 0.5), 1e-6);
    }

    void theSkyIsBlueAndBrightestRoundTheSun() {
        for (const glm::dvec3& up : {yUp, zUp}) {
            const EnvironmentLight sky = skyWith({.north = 20, .sun = glm::dvec2(70, 30)}, up);
            const glm::vec3 toSun = sky.suns.at(0).direction;
            const glm::vec3 opposite = 2.0F * glm::vec3(up) * glm::dot(toSun, glm::vec3(up)) - toSun;
            QVERIFY(sky.radiance(toSun).r > 3 * sky.radiance(opposite).r);
            QVERIFY(sky.radiance(opposite).b > 1.5F * sky.radiance(opposite).r);
        }
    }

    void daylightHasItsUsualStrength() {
        // A clear noon gives 100,000 lux or a little more; the end of civil twilight a few.
        const float noon = skyWith({.sun = glm::dvec2(180, 65)}).illuminance(yUp).g;
        QVERIFY2(noon > 90'000 && noon < 135'000, qPrintable(QString::number(noon)));
        const EnvironmentLight dusk = skyWith({.sun = glm::dvec2(270, -6)});
        QVERIFY(dusk.suns.empty());
        QVERIFY2(dusk.illuminance(yUp).g > 0.5F && dusk.illuminance(yUp).g < 50,
                 qPrintable(QString::number(dusk.illuminance(yUp).g)));
    }

    void aTungstenLampHasTheColourOfIlluminantA() {
        // Its chromaticity is (0.44757, 0.40745), which the sRGB matrix takes to this.
        VERIFY_CLOSE(colorOfTemperature(2856), glm::vec3(1.845F, 0.826F, 0.233F), 0.01);
    }

    void theToneCurveNeverClipsAndCanBeUndone() {
        const glm::vec3 light(0.3F, 1.5F, 4);
        QCOMPARE(toneMapped(light, 0.75F).r, light.r);
        QVERIFY(toneMapped(light, 0.75F).g < toneMapped(light, 0.75F).b && toneMapped(light, 0.75F).b < 1);
        VERIFY_CLOSE(lightShownAs(toneMapped(light, 0.75F), 0.75F), light, 1e-3);
    }
};

SIGHTLINE_TEST(DaylightTest)

} // namespace sightline::test

#include "daylight_test.moc"
