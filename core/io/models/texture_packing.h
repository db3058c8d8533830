#pragma once

#include "core/io/models/model_source.h"

#include <functional>
#include <map>

// Older formats keep each property of a material in a picture of its own; glTF's materials share pictures.
namespace sightline {

/// The texel that holds a place, which runs from 0 to 1 across and down the picture.
inline glm::u8vec4 texelNear(const Image& image, const glm::vec2& place) {
    const auto along = [](float share, int size) { // NaN gives zero.
        return static_cast<size_t>(share > 0 ? std::min(share * static_cast<float>(size), size - 0.5F) : 0);
    };
    const uint8_t* texel =
        &image.rgba[4 * (along(place.y, image.size.y) * image.size.x + along(place.x, image.size.x))];
    return {texel[0], texel[1], texel[2], texel[3]};
}

/// A picture that is in no file, from `texelAt(place)` on many threads. Throws Error if the model has no room for it.
ImagePtr madeImage(const ModelSource& source, const std::string& name, const glm::ivec2& size,
                   const std::function<glm::u8vec4(const glm::vec2&)>& texelAt);

/// Any of these may lack an image.
struct SeparateMaps {
    Texture color;
    Texture opacity;
    Texture metallic;
    Texture roughness;
    Texture normal;
    Texture bump; ///< Heights, or really a normal map, as many exporters have it.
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
    ImagePtr normalMapOf(const ImagePtr& bump);

    const ModelSource& m_source;
    std::map<Channels, ImagePtr> m_packed;
    std::map<ImagePtr, glm::dvec4> m_meanColors;
    std::map<ImagePtr, ImagePtr> m_normalMaps;
};

/// A texture without an image, placed as the formats say in which v runs upwards.
Texture textureWithUpwardV(const glm::vec2& scale, const glm::vec2& offset);

/// From the exponent of a Phong highlight, between 0 and 1000.
float roughnessOfShininess(double exponent);

} // namespace sightline
