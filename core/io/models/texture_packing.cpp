#include "core/io/models/texture_packing.h"

#include "core/io/image_codec.h"
#include "core/support/text.h"

#include <algorithm>

namespace sightline {
namespace {

/// One channel of a picture, at any size; white where there is no picture.
struct ImageChannel {
    const Image* image;
    int channel;

    uint8_t at(int x, int y, const glm::ivec2& size) const {
        if (!image)
            return 255;
        const size_t row = y * image->size.y / size.y;
        return image->rgba[4 * (row * image->size.x + x * image->size.x / size.x) + channel];
    }
};

ImagePtr packChannels(const std::string& name, const std::array<ImageChannel, 4>& channels) {
    Image packed{.name = name, .mimeType = "image/png"};
    for (const ImageChannel& channel : channels)
        if (channel.image)
            packed.size = glm::max(packed.size, channel.image->size);
    packed.rgba.reserve(size_t{4} * packed.size.x * packed.size.y);
    for (int y = 0; y < packed.size.y; ++y)
        for (int x = 0; x < packed.size.x; ++x)
            for (const ImageChannel& channel : channels)
                packed.rgba.push_back(channel.at(x, y, packed.size));
    packed.encoded = pngOf(packed);
    return std::make_shared<const Image>(std::move(packed));
}

glm::dvec4 meanColorOf(const Image& image) {
    glm::dvec4 sum(0);
    for (size_t i = 0; i < image.rgba.size(); i += 4)
        sum += glm::dvec4(image.rgba[i], image.rgba[i + 1], image.rgba[i + 2], image.rgba[i + 3]);
    return sum * 4.0 / static_cast<double>(image.rgba.size());
}

ImagePtr colorWithOpacity(const Image* color, const ImagePtr& opacity) {
    const bool inAlpha = meanColorOf(*opacity).a < 255;
    if (color == opacity.get())
        return opacity;
    return packChannels(opacity->name, {{{color, 0}, {color, 1}, {color, 2}, {opacity.get(), inAlpha ? 3 : 0}}});
}

bool looksLikeNormalMap(const Image& image) {
    const glm::dvec4 mean = meanColorOf(image);
    return mean.b > mean.r + 40 && mean.b > mean.g + 40;
}

} // namespace

void applyMaps(const SeparateMaps& maps, Material& material, Warnings& warnings) {
    material.colorMap.image = maps.opacity ? colorWithOpacity(maps.color.get(), maps.opacity) : maps.color;
    if (maps.color)
        material.color = {1, 1, 1, material.color.a};
    if (material.color.a < 1 || (maps.opacity && meanColorOf(*material.colorMap.image).a < 255))
        material.alphaMode = AlphaMode::Blend;
    if (maps.metallic || maps.roughness) {
        material.metallicRoughnessMap.image =
            packChannels("metallic and roughness", {{{}, {maps.roughness.get(), 0}, {maps.metallic.get(), 0}, {}}});
        material.metallic = maps.metallic ? 1 : material.metallic;
        material.roughness = maps.roughness ? 1 : material.roughness;
    }
    material.normalMap.image = maps.normal;
    if (!maps.normal && maps.bump && looksLikeNormalMap(*maps.bump))
        material.normalMap.image = maps.bump;
    else if (!maps.normal && maps.bump)
        warnings.push_back("left out the bump map " + inQuotes(maps.bump->name) + ": only normal maps are drawn");
    material.emissionMap.image = maps.emission;
    if (maps.emission)
        material.emission = glm::vec3(1);
}

float roughnessOfShininess(double exponent) {
    return exponent > 0 ? static_cast<float>(1 - std::sqrt(std::min(exponent, 1000.0) / 1000)) : 1;
}

} // namespace sightline
