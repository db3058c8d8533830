#pragma once

#include <glm/glm.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace sightline {

struct Image {
    std::string name;
    glm::ivec2 size{0};
    std::vector<uint8_t> rgba; ///< Top row first, alpha not premultiplied.
    std::string encoded;       ///< The file's own bytes, so that saving and exporting lose nothing.
    std::string mimeType;      ///< Of `encoded`.
};

enum class Wrap { Repeat, Clamp, Mirror };

struct Texture {
    std::shared_ptr<const Image> image; ///< None: the material has no such map.
    int uvSet = 0;
    glm::vec2 offset{0}; ///< Offset, rotation (radians) and scale as in KHR_texture_transform.
    float rotation = 0;
    glm::vec2 scale{1};
    Wrap wrapU = Wrap::Repeat;
    Wrap wrapV = Wrap::Repeat;
    bool nearest = false; ///< Magnified without blending.

    bool operator==(const Texture&) const = default;
};

enum class AlphaMode { Opaque, Mask, Blend };

/// glTF's metallic-roughness material; colours are linear. The default is neutral clay, seen from both sides.
struct Material {
    std::string name;
    glm::vec4 color{0.62F, 0.6F, 0.57F, 1};
    float metallic = 0;
    float roughness = 0.75F;
    glm::vec3 emission{0};
    float normalScale = 1;
    float occlusionStrength = 1;
    AlphaMode alphaMode = AlphaMode::Opaque;
    float alphaCutoff = 0.5F;
    bool doubleSided = true;
    bool unlit = false;
    Texture colorMap;
    Texture metallicRoughnessMap;
    Texture normalMap;
    Texture occlusionMap;
    Texture emissionMap;

    bool operator==(const Material&) const = default;
};

/// The shared default material.
const std::shared_ptr<const Material>& clay();

float srgbToLinear(float value);
float linearToSrgb(float value);

} // namespace sightline
