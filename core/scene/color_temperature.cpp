#include "core/scene/color_temperature.h"

#include <algorithm>

namespace sightline {

// Krystek's (1985) fit of the Planckian locus, in CIE 1960 coordinates.
glm::vec3 colorOfTemperature(double kelvin) {
    const double t = std::clamp(kelvin, 1000.0, 15'000.0);
    const double u =
        (0.860117757 + 1.54118254e-4 * t + 1.28641212e-7 * t * t) / (1 + 8.42420235e-4 * t + 7.08145163e-7 * t * t);
    const double v =
        (0.317398726 + 4.22806245e-5 * t + 4.20481691e-8 * t * t) / (1 - 2.89741816e-5 * t + 1.61456053e-7 * t * t);
    const glm::dvec3 xyz{1.5 * u / v, 1, (4 - u - 10 * v) / (2 * v)};
    constexpr glm::dmat3 rowsToSrgb{3.2406, -1.5372, -0.4986, -0.9689, 1.8758, 0.0415, 0.0557, -0.2040, 1.0570};
    return glm::max(xyz * rowsToSrgb, 0.0);
}

} // namespace sightline
