#pragma once

#include "core/scene/material.h"

#include <array>

// Where glTF's extensions keep the further values of a material. A Material's defaults are theirs.
namespace sightline {

template <typename T>
struct GltfLayerValue {
    const char* extension;
    const char* key;
    T Material::* member;
    double most = 1;
};

inline constexpr std::array<GltfLayerValue<float>, 8> gltfLayerNumbers{{
    {"KHR_materials_ior", "ior", &Material::ior, 1000},
    {"KHR_materials_specular", "specularFactor", &Material::specular},
    {"KHR_materials_transmission", "transmissionFactor", &Material::transmission},
    {"KHR_materials_volume", "thicknessFactor", &Material::thickness, 1e15},
    {"KHR_materials_volume", "attenuationDistance", &Material::attenuationDistance, 1e15},
    {"KHR_materials_clearcoat", "clearcoatFactor", &Material::clearCoat},
    {"KHR_materials_clearcoat", "clearcoatRoughnessFactor", &Material::clearCoatRoughness},
    {"KHR_materials_sheen", "sheenRoughnessFactor", &Material::sheenRoughness},
}};

inline constexpr std::array<GltfLayerValue<glm::vec3>, 3> gltfLayerColors{{
    {"KHR_materials_specular", "specularColorFactor", &Material::specularColor, 1e6},
    {"KHR_materials_volume", "attenuationColor", &Material::attenuationColor},
    {"KHR_materials_sheen", "sheenColorFactor", &Material::sheenColor},
}};

inline constexpr std::array<GltfLayerValue<Texture>, 8> gltfLayerMaps{{
    {"KHR_materials_specular", "specularTexture", &Material::specularMap},
    {"KHR_materials_specular", "specularColorTexture", &Material::specularColorMap},
    {"KHR_materials_transmission", "transmissionTexture", &Material::transmissionMap},
    {"KHR_materials_clearcoat", "clearcoatTexture", &Material::clearCoatMap},
    {"KHR_materials_clearcoat", "clearcoatRoughnessTexture", &Material::clearCoatRoughnessMap},
    {"KHR_materials_clearcoat", "clearcoatNormalTexture", &Material::clearCoatNormalMap},
    {"KHR_materials_sheen", "sheenColorTexture", &Material::sheenColorMap},
    {"KHR_materials_sheen", "sheenRoughnessTexture", &Material::sheenRoughnessMap},
}};

} // namespace sightline
