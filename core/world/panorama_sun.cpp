#include "core/world/panorama_sun.h"

#include <algorithm>
#include <numbers>

namespace sightline {

std::optional<DistantLight> takeOutSun(Panorama& panorama) {
    constexpr float brightestSky = 10; // Times the mean radiance.
    constexpr float leastShare = 0.05F;
    const float widestCosine = std::cos(glm::radians(12.0F));
    const auto strength = [](const glm::vec3& color) { return color.r + color.g + color.b; };
    const auto rowOf = [&](size_t texel) { return static_cast<int>(texel / panorama.size.x); };
    const auto directionOf = [&](size_t texel) {
        return Panorama::directionAt((glm::vec2(texel % panorama.size.x, rowOf(texel)) + 0.5F) /
                                     glm::vec2(panorama.size));
    };

    std::vector<glm::vec3>& texels = panorama.texels;
    const float mean = strength(panorama.reduced(2).radiance({0, 0, -1}));
    const float limit = brightestSky * mean;
    const glm::vec3 peak = directionOf(std::ranges::max_element(texels, {}, strength) - texels.begin());
    DistantLight sun{.direction = glm::vec3(0)};
    std::vector<size_t> spot;
    for (size_t i = 0; i < texels.size(); ++i) {
        if (strength(texels[i]) <= limit || glm::dot(directionOf(i), peak) < widestCosine)
            continue;
        const glm::vec3 excess = texels[i] * (1 - limit / strength(texels[i])) * panorama.solidAngle(rowOf(i));
        sun.illuminance += excess;
        sun.direction += directionOf(i) * strength(excess);
        spot.push_back(i);
    }
    if (strength(sun.illuminance) <= leastShare * mean * 4 * std::numbers::pi_v<float>)
        return std::nullopt;
    for (const size_t i : spot)
        texels[i] *= limit / strength(texels[i]);
    sun.direction = glm::normalize(sun.direction);
    return sun;
}

} // namespace sightline
