#include "core/scene/material.h"

#include <cmath>

namespace sightline {

// Scene files store how a shape's material differs from this one. For another look, give new shapes another material.
const std::shared_ptr<const Material>& clay() {
    static const auto material = std::make_shared<const Material>();
    return material;
}

glm::mat3 Texture::uvMatrix() const {
    const float sine = std::sin(rotation);
    const float cosine = std::cos(rotation);
    return {glm::vec3(cosine, -sine, 0) * scale.x, glm::vec3(sine, cosine, 0) * scale.y, glm::vec3(offset, 1)};
}

float srgbToLinear(float value) {
    return value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
}

float linearToSrgb(float value) {
    return value <= 0.0031308F ? value * 12.92F : 1.055F * std::pow(value, 1 / 2.4F) - 0.055F;
}

} // namespace sightline
