#include "core/io/models/texture_packing.h"

#include "core/io/image_codec.h"
#include "core/support/text.h"

#include <algorithm>

namespace sightline {
namespace {

/// The picture is stretched to `size`.
uint8_t channelAt(const Image& image, int channel, int x, int y, const glm::ivec2& size) {
    const size_t row = y * image.size.y / size.y;
    return image.rgba[4 * (row * image.size.x + x * image.size.x / size.x) + channel];
}

} // namespace

ImagePtr MapPacker::packed(const std::string& name, const Channels& channels) {
    ImagePtr& known = m_packed[channels];
    if (known)
        return known;
    Image made{.name = name, .mimeType = "image/png"};
    for (const auto& [image, channel] : channels)
        if (image)
            made.size = glm::max(made.size, image->size);
    const size_t pixels = static_cast<size_t>(made.size.x) * made.size.y;
    m_source.totals->addPixels(pixels);
    made.rgba.reserve(4 * pixels);
    for (int y = 0; y < made.size.y; ++y) {
        m_source.progress.throwIfCancelled();
        for (int x = 0; x < made.size.x; ++x)
            for (const auto& [image, channel] : channels)
                made.rgba.push_back(image ? channelAt(*image, channel, x, y, made.size) : 255);
    }
    made.encoded = pngOf(made);
    return known = std::make_shared<const Image>(std::move(made));
}

glm::dvec4 MapPacker::meanColorOf(const ImagePtr& image) {
    const auto [found, isNew] = m_meanColors.try_emplace(image, 0);
    if (isNew) {
        const std::vector<uint8_t>& rgba = image->rgba;
        glm::dvec4 sum(0);
        for (size_t i = 0; i < rgba.size(); i += 4)
            sum += glm::dvec4(rgba[i], rgba[i + 1], rgba[i + 2], rgba[i + 3]);
        found->second = sum * 4.0 / static_cast<double>(rgba.size());
    }
    return found->second;
}

ImagePtr MapPacker::colorWithOpacity(const ImagePtr& color, const ImagePtr& opacity) {
    if (color == opacity)
        return opacity;
    const bool inAlpha = meanColorOf(opacity).a < 255;
    return packed(opacity->name, {{{color, 0}, {color, 1}, {color, 2}, {opacity, inAlpha ? 3 : 0}}});
}

bool MapPacker::looksLikeNormalMap(const ImagePtr& image) {
    const glm::dvec4 mean = meanColorOf(image);
    return mean.b > mean.r + 40 && mean.b > mean.g + 40;
}

void MapPacker::apply(const SeparateMaps& maps, Material& material) {
    const ImagePtr& color = maps.color.image;
    const ImagePtr& opacity = maps.opacity.image;
    material.colorMap = opacity && !color ? maps.opacity : maps.color;
    if (opacity)
        material.colorMap.image = colorWithOpacity(color, opacity);
    if (color)
        material.color = {1, 1, 1, material.color.a};
    if (material.color.a < 1 || (opacity && meanColorOf(material.colorMap.image).a < 255))
        material.alphaMode = AlphaMode::Blend;

    const ImagePtr& metallic = maps.metallic.image;
    const ImagePtr& roughness = maps.roughness.image;
    if (metallic || roughness) {
        material.metallicRoughnessMap = roughness ? maps.roughness : maps.metallic;
        material.metallicRoughnessMap.image =
            packed("metallic and roughness", {{{}, {roughness, 0}, {metallic, 0}, {}}});
        material.metallic = metallic ? 1 : material.metallic;
        material.roughness = roughness ? 1 : material.roughness;
    }

    const ImagePtr& bump = maps.bump.image;
    if (maps.normal.image || !bump)
        material.normalMap = maps.normal;
    else if (looksLikeNormalMap(bump))
        material.normalMap = maps.bump;
    else
        m_source.warnings.push_back("left out the bump map " + inQuotes(bump->name) + ": only normal maps are drawn");

    material.emissionMap = maps.emission;
    if (maps.emission.image)
        material.emission = glm::vec3(1);
}

Texture textureWithUpwardV(const glm::vec2& scale, const glm::vec2& offset) {
    return {.offset = {offset.x, 1 - scale.y - offset.y}, .scale = scale};
}

float roughnessOfShininess(double exponent) {
    return exponent > 0 ? static_cast<float>(1 - std::sqrt(std::min(exponent, 1000.0) / 1000)) : 1;
}

} // namespace sightline
