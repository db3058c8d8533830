#pragma once

#include "core/world/environment_light.h"

namespace sightline {

/// If a small spot of a panorama gives much of its light, dims that spot to the level of a bright sky and returns the
/// rest as a sun, in the panorama's axes. A rasteriser can then give it highlights and shadows.
std::optional<DistantLight> takeOutSun(Panorama& panorama);

} // namespace sightline
