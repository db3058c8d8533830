#pragma once

#include <glm/glm.hpp>

namespace sightline {

/// The linear sRGB colour of a black body, with a luminance of 1. From 1,000 to 15,000 kelvin; about 6,500 is white.
glm::vec3 colorOfTemperature(double kelvin);

} // namespace sightline
