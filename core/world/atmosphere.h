#pragma once

#include "core/scene/panorama.h"

namespace sightline {

/// A clear day, with the sun towards -Z.
struct ClearSky {
    Panorama panorama;     ///< Candela a square metre, without the sun's disc. Below the horizon is lit, hazy ground.
    glm::vec3 sunlight{0}; ///< Lux on a surface that faces the sun.
};

/// Scatters sunlight in the Earth's air. Takes a few milliseconds. `sunElevation` is in degrees, and may be negative.
ClearSky clearSky(double sunElevation);

} // namespace sightline
