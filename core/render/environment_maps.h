#pragma once

#include "core/render/programs.h"
#include "core/world/environment_light.h"

#include <array>

namespace sightline {

/// For red, green and blue: (n, 1)ᵀ M (n, 1) is the radiance of a white surface with the normal n. These are the first
/// nine spherical harmonics of the light.
using IrradianceMatrices = std::array<glm::mat4, 3>;

/// A panorama as the shaders take it, in its own axes. Only `backdrop` has the sun in it.
struct EnvironmentMaps {
    EnvironmentMaps(Programs& programs, const GlAbilities& abilities, const Panorama& panorama);

    std::optional<DistantLight> sun;
    IrradianceMatrices irradiance{};
    GlObject backdrop;
    GlObject reflections; ///< A cube map, whose levels are for ever rougher surfaces.
};

} // namespace sightline
