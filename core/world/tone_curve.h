#pragma once

#include <glm/glm.hpp>

// Between light, in units of the exposure's white, and a picture's linear colours.
namespace sightline {

/// How radiance becomes a picture.
struct Exposure {
    glm::vec3 white{1}; ///< The radiance that counts as 1.
    float shoulder = 0.75F;
};

/// Highlights roll off to white instead of clipping: Reinhard's curve, above the shoulder only.
inline glm::vec3 toneMapped(const glm::vec3& light, float shoulder) {
    const glm::vec3 excess = glm::max(light - shoulder, 0.0F);
    return glm::min(light, shoulder) + (1 - shoulder) * excess / (excess + (1 - shoulder));
}

/// The light that comes out as that colour, or within a hundredth of it.
inline glm::vec3 lightShownAs(const glm::vec3& color, float shoulder) {
    const glm::vec3 excess = glm::clamp(color - shoulder, 0.0F, 0.97F * (1 - shoulder));
    return glm::min(color, shoulder) + (1 - shoulder) * excess / (1 - shoulder - excess);
}

} // namespace sightline
