#pragma once

#include "core/scene/panorama.h"
#include "core/scene/render_settings.h"

namespace sightline {

struct RenderScene;

/// A disc that is too far away for anything to come nearer to it.
struct DistantLight {
    glm::vec3 direction{0, 1, 0}; ///< Towards it, in the world.
    glm::vec3 illuminance{0};     ///< Lux on a surface that faces it.
    float radius = 0.00465F;      ///< Radians. The default is the sun's.
    bool shadows = true;
};

/// The light that reaches a scene from outside, in the form that every renderer takes it. Radiance is in candela a
/// square metre, which goes with the lux and candela of the scene's own lights.
struct EnvironmentLight {
    std::shared_ptr<const Panorama> panorama; ///< Never null.
    std::shared_ptr<const Panorama> coarse;   ///< The same in few texels.
    glm::mat3 toPanorama{1};                  ///< From the world's axes.
    std::vector<DistantLight> suns;           ///< What the panorama leaves out. Not the scene's own.
    /// The radiance that automatic exposure shows as white, in the open and with the scene's own lights.
    float white = 1;
    float dimming = 1;      ///< By how much that is higher than a meter would have it, so that dusk looks like dusk.
    float emissionUnit = 1; ///< The radiance of a material whose emission is 1.

    glm::vec3 radiance(const glm::vec3& direction) const { return panorama->radiance(toPanorama * direction); }
    /// Lux on a surface in the open, the suns' included.
    glm::vec3 illuminance(const glm::vec3& normal) const;
};

/// A new sky or panorama takes some milliseconds; the latest is remembered.
EnvironmentLight environmentLightOf(const Environment& environment, const RenderScene& renderScene);

/// The height of the ground that catches shadows, along the scene's up. None if there is no such ground.
std::optional<double> groundHeight(const Environment& environment, const RenderScene& renderScene);

} // namespace sightline
