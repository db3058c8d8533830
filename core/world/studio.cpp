#include "core/world/studio.h"

#include <algorithm>

namespace sightline {

double typicalLux(const PlacedLight& light, const RenderScene& renderScene) {
    const double distance = std::max(2.5, renderScene.bounds.diagonal() / 6);
    const double strength = light.intensity * std::max({light.color.r, light.color.g, light.color.b});
    return light.kind == Light::Kind::Sun ? strength : strength / (distance * distance);
}

double brightestTypicalLux(const RenderScene& renderScene) {
    double brightest = 0;
    for (const PlacedLight& light : renderScene.lights)
        brightest = std::max(brightest, typicalLux(light, renderScene));
    return brightest;
}

StudioLights dimmedStudio(StudioLights studio, const RenderScene& renderScene) {
    const bool lit = brightestTypicalLux(renderScene) > 0;
    const bool sunny = std::ranges::any_of(renderScene.lights, [&](const PlacedLight& light) {
        return light.kind == Light::Kind::Sun && typicalLux(light, renderScene) > 0;
    });
    studio.keyColor *= sunny ? 0.2F : lit ? 0.6F : 1.0F;
    for (glm::vec3* color : {&studio.keyColor, &studio.fillColor, &studio.skyColor, &studio.groundColor})
        *color *= sunny ? 0.75F : lit ? 0.5F : 1.0F;
    for (glm::vec3* direction : {&studio.keyDirection, &studio.fillDirection})
        *direction /= std::max(glm::length(*direction), 1e-20F);
    return studio;
}

} // namespace sightline
