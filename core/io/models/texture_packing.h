#pragma once

#include "core/io/models/model_source.h"

#include <map>

// Older formats keep each property of a material in a picture of its own; glTF's materials share pictures.
namespace sightline {

/// Any of these may lack an image.
struct SeparateMaps {
    Texture color;
    Texture opacity;
    Texture metallic;
    Texture roughness;
    Texture normal;
    Texture bump; ///< Used if it is really a normal map, as many exporters have it.
    Texture emission;
};

/// Gives one model's materials their maps. Materials with the same maps share the pictures that are made of them.
class MapPacker {
public:
    explicit MapPacker(const ModelSource& source) : m_source(source) {}

    /// Each map replaces the material's number or colour, as in the programs that write such files. Two that
    /// come to share a picture are placed as the colour or the roughness is.
    void apply(const SeparateMaps& maps, Material& material);

private:
    /// A picture and one of its channels. White without a picture.
    using Channel = std::pair<ImagePtr, int>;
    using Channels = std::array<Channel, 4>;

    ImagePtr packed(const std::string& name, const Channels& channels);
    ImagePtr colorWithOpacity(const ImagePtr& color, const ImagePtr& opacity);
    glm::dvec4 meanColorOf(const ImagePtr& image);
    bool looksLikeNormalMap(const ImagePtr& image);

    const ModelSource& m_source;
    std::map<Channels, ImagePtr> m_packed;
    std::map<ImagePtr, glm::dvec4> m_meanColors;
};

/// A texture without an image, placed as the formats say in which v runs upwards.
Texture textureWithUpwardV(const glm::vec2& scale, const glm::vec2& offset);

/// From the exponent of a Phong highlight, between 0 and 1000.
float roughnessOfShininess(double exponent);

} // namespace sightline
