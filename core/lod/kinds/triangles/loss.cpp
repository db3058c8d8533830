#include "core/lod/kinds/triangles/loss.h"

#include <algorithm>
#include <cmath>

namespace sightline {
namespace {

constexpr float farthestPixels = 2.5F;
constexpr float offsetPixels = 0.5F;
constexpr float slidePixels = 0.35F;
constexpr float shadingError = 0.032F; ///< Root mean square, of sRGB values from 0 to 1: 30 dB in the worst group.
constexpr float blurPixels = 8;        ///< Differences much finer than this average out.

float normalWeightOf(const Material& material) {
    if (material.unlit)
        return 0;
    // A highlight's share grows as it narrows, and is far brighter on metal.
    const float gloss = 1 / std::max(material.roughness * material.roughness, 0.02F);
    const float brightness = (material.color.r + material.color.g + material.color.b) / 3;
    return 0.1F * brightness + gloss * (0.004F + 0.05F * material.metallic);
}

} // namespace

Loss Loss::then(const Loss& next) const {
    // The two losses are of different sizes of feature, so they hardly correlate and their squares add up.
    Loss sum = *this;
    sum.blend(next, 0.5F);
    return {
        std::hypot(farthest, next.farthest), 2 * sum.offset, 2 * sum.slide, 2 * sum.normal, 2 * sum.color, sum.grain};
}

void Loss::blend(const Loss& other, float share) {
    const float mine = (1 - share) * (normal + color);
    const float theirs = share * (other.normal + other.color);
    grain = mine + theirs > 0 ? std::lerp(grain, other.grain, theirs / (mine + theirs)) : 0;
    farthest = std::max(farthest, other.farthest);
    for (float Loss::* mean : {&Loss::offset, &Loss::slide, &Loss::normal, &Loss::color})
        this->*mean = std::lerp(this->*mean, other.*mean, share);
}

void Loss::raiseTo(const Loss& other) {
    for (float Loss::* each : {&Loss::farthest, &Loss::offset, &Loss::slide, &Loss::normal, &Loss::color, &Loss::grain})
        this->*each = std::max(this->*each, other.*each);
}

Tolerance::Tolerance(const Material& material, float pixelsAcross)
    : m_normalWeight(normalWeightOf(material)),
      m_offset(offsetPixels * offsetPixels * std::min(pixelsAcross / 128, 1.0F)),
      m_textured(material.colorMap.image || material.metallicRoughnessMap.image || material.normalMap.image ||
                 material.occlusionMap.image || material.emissionMap.image) {}

bool Tolerance::allows(const Loss& loss, float pixelsPerUnit) const {
    const float squared = pixelsPerUnit * pixelsPerUnit;
    if (loss.farthest * pixelsPerUnit > farthestPixels || loss.offset * squared > m_offset ||
        (m_textured && loss.slide * squared > slidePixels * slidePixels))
        return false;
    const float grain = loss.grain * loss.grain * squared;
    return (loss.normal * m_normalWeight + loss.color) * grain <=
           shadingError * shadingError * (grain + blurPixels * blurPixels);
}

} // namespace sightline
