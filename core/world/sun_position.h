#pragma once

#include "core/scene/render_settings.h"

namespace sightline {

/// Degrees. The azimuth runs clockwise from north.
struct SunPosition {
    double azimuth = 0;
    double elevation = 0;
};

/// Where the sun appears, refraction included, to about 0.01 degrees for centuries round the year 2000.
SunPosition sunPosition(const Daylight& daylight);

} // namespace sightline
