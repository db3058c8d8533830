#include "core/world/sun_position.h"

#include <glm/glm.hpp>

#include <algorithm>
#include <chrono>

namespace sightline {
namespace {

double sinDegrees(double degrees) {
    return std::sin(glm::radians(degrees));
}

double cosDegrees(double degrees) {
    return std::cos(glm::radians(degrees));
}

/// Degrees by which air lifts a body, by Saemundsson's formula. It fades below the horizon, so the sun never jumps.
double refractionAt(double elevation) {
    const double above = std::max(elevation, -1.0);
    const double lift = 1.02 / 60 / std::tan(glm::radians(above + 10.3 / (above + 5.11)));
    return std::max(lift, 0.0) * std::clamp((elevation + 5) / 4, 0.0, 1.0);
}

} // namespace

// Meeus's low-accuracy solar coordinates, and mean sidereal time.
SunPosition sunPosition(const Daylight& daylight) {
    if (daylight.sun)
        return {daylight.sun->x, daylight.sun->y};
    using namespace std::chrono;
    const year_month_day date = year(daylight.year) / daylight.month / daylight.day;
    const double utcHours = daylight.hour - daylight.utcOffset;
    const double latitude = daylight.latitude;
    const double sinceJ2000 =
        static_cast<double>((sys_days(date) - sys_days(2000y / 1 / 1)).count()) + utcHours / 24 - 0.5;
    const double centuries = sinceJ2000 / 36525;

    const double meanLongitude = 280.46646 + 36000.76983 * centuries;
    const double meanAnomaly = 357.52911 + 35999.05029 * centuries;
    const double equationOfCentre = (1.914602 - 0.004817 * centuries) * sinDegrees(meanAnomaly) +
                                    0.019993 * sinDegrees(2 * meanAnomaly) + 0.000289 * sinDegrees(3 * meanAnomaly);
    const double lunarNode = 125.04 - 1934.136 * centuries;
    const double nutation = -0.00478 * sinDegrees(lunarNode);
    const double aberration = -0.00569;
    const double eclipticLongitude = meanLongitude + equationOfCentre + aberration + nutation;
    const double obliquity = 23.439291 - 0.0130042 * centuries + 0.00256 * cosDegrees(lunarNode);

    const double declination = glm::degrees(std::asin(sinDegrees(obliquity) * sinDegrees(eclipticLongitude)));
    const double rightAscension =
        glm::degrees(std::atan2(cosDegrees(obliquity) * sinDegrees(eclipticLongitude), cosDegrees(eclipticLongitude)));
    const double siderealTime = 280.46061837 + 360.98564736629 * sinceJ2000 + nutation * cosDegrees(obliquity);
    const double hourAngle = siderealTime + daylight.longitude - rightAscension;

    const double towardsEquator = cosDegrees(declination) * cosDegrees(hourAngle);
    const double up = sinDegrees(latitude) * sinDegrees(declination) + cosDegrees(latitude) * towardsEquator;
    const double south = sinDegrees(latitude) * towardsEquator - cosDegrees(latitude) * sinDegrees(declination);
    const double west = cosDegrees(declination) * sinDegrees(hourAngle);
    const double elevation = glm::degrees(std::atan2(up, std::hypot(south, west)));
    return {180 + glm::degrees(std::atan2(west, south)), elevation + refractionAt(elevation)};
}

} // namespace sightline
