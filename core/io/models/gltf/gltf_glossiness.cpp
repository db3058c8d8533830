#include "core/io/models/gltf/gltf_glossiness.h"

#include "core/io/models/mesh_building.h"
#include "core/io/models/texture_packing.h"

#include <algorithm>
#include <cmath>

namespace sightline {
namespace {

constexpr float dielectricReflectance = 0.04F;

float brightnessOf(const glm::vec3& color) {
    return std::sqrt(glm::dot(color * color, {0.299F, 0.587F, 0.114F}));
}

/// The base colour c and, fourth, the metallic m that give
///     diffuse * (1 - max(specular)) = c (1 - m) (1 - 0.04)    and    specular = 0.04 (1 - m) + c m.
/// In brightness these are a quadratic in m. Each colour then comes from the equation that holds it better.
glm::vec4 colorAndMetallicOf(const glm::vec3& diffuse, const glm::vec3& specular) {
    constexpr float plain = dielectricReflectance;
    const glm::vec3 scattered = diffuse * (1 - std::max({specular.r, specular.g, specular.b})) / (1 - plain);
    const float excess = std::max(brightnessOf(specular) - plain, 0.0F);
    const float linear = brightnessOf(scattered) + excess - plain;
    const float metallic =
        excess > 0 ? std::min((std::sqrt(linear * linear + 4 * plain * excess) - linear) / (2 * plain), 1.0F) : 0;
    const glm::vec3 color =
        glm::mix(scattered / std::max(1 - metallic, 1e-6F),
                 (specular - plain * (1 - metallic)) / std::max(metallic, 1e-6F), metallic * metallic);
    return {glm::clamp(color, 0.0F, 1.0F), metallic};
}

} // namespace

void GlossinessConverter::convert(Material& material, const glm::vec4& factors) {
    const ImagePtr diffuse = material.colorMap.image;
    const ImagePtr glossy = material.metallicRoughnessMap.image;
    const glm::vec3 tint = material.color;
    if (!glossy) {
        material.roughness = 1 - factors.a;
        material.metallic = 0;
        if (diffuse && tint != glm::vec3(0)) // Converters leave any specular colour on what is plainly a texture.
            return;
        const glm::vec4 solved = colorAndMetallicOf(tint, factors);
        material.color = {glm::vec3(solved), material.color.a};
        material.metallic = solved.a;
        material.colorMap.image = nullptr;
        return;
    }

    auto& [color, metallicRoughness] =
        m_made[{diffuse, glossy, {tint.r, tint.g, tint.b, factors.r, factors.g, factors.b, factors.a}}];
    const auto diffuseAt = [&](const glm::vec2& place) {
        return diffuse ? colorBytesToLinear(texelNear(*diffuse, place)) : glm::vec4(1);
    };
    const auto glossyAt = [&](const glm::vec2& place) {
        return factors * colorBytesToLinear(texelNear(*glossy, place));
    };
    const auto solvedAt = [&](const glm::vec2& place) {
        return colorAndMetallicOf(tint * glm::vec3(diffuseAt(place)), glossyAt(place));
    };
    if (!color) {
        const Image& first = *(diffuse ? diffuse : glossy);
        color = madeImage(m_source, first.name, glm::max(first.size, glossy->size), [&](const glm::vec2& place) {
            return linearToColorBytes({glm::vec3(solvedAt(place)), diffuseAt(place).a});
        });
        metallicRoughness = madeImage(m_source, glossy->name, glossy->size, [&](const glm::vec2& place) {
            return toColorBytes({1, 1 - glossyAt(place).a, solvedAt(place).a, 1});
        });
    }
    material.colorMap = diffuse ? material.colorMap : material.metallicRoughnessMap;
    material.colorMap.image = color;
    material.metallicRoughnessMap.image = metallicRoughness;
    material.color = {1, 1, 1, material.color.a};
    material.metallic = material.roughness = 1;
}

} // namespace sightline
