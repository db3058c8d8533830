#include "core/trace/metering.h"

#include "core/trace/sampling.h"

namespace sightline {
namespace {

float quantileOf(std::vector<float>& values, double share) {
    const auto place = values.begin() + static_cast<ptrdiff_t>(share * static_cast<double>(values.size() - 1));
    std::ranges::nth_element(values, place);
    return *place;
}

} // namespace

std::optional<glm::vec3> typicalLighting(std::span<const FilmPixel> zones, int paths) {
    std::vector<float> levels;
    std::vector<float> radiances;
    for (const FilmPixel& zone : zones) {
        radiances.push_back(meanComponent(zone.scattered + zone.direct) / static_cast<float>(paths));
        if (zone.weight > 0)
            levels.push_back(meanComponent(zone.lighting()));
    }
    if (levels.empty() || quantileOf(levels, 1) == 0)
        return std::nullopt;

    // A geometric mean, within limits that keep a black corner or a patch of sun from deciding it.
    const float darkest =
        std::max({quantileOf(levels, 0.1), 1e-3F * quantileOf(levels, 0.9), 1e-6F * quantileOf(levels, 1)});
    const float brightest = 4 * std::max(quantileOf(levels, 0.5), darkest);
    float logarithms = 0;
    glm::vec3 cast(0);
    float weights = 0;
    for (const FilmPixel& zone : zones) {
        const float level = meanComponent(zone.lighting());
        const float weight = std::sqrt(zone.weight);
        logarithms += weight * std::log(std::clamp(level, darkest, brightest));
        cast += weight * (level > 0 ? zone.lighting() / level : glm::vec3(1));
        weights += weight;
    }
    // A window may burn out, but not a fifth of the picture.
    return std::max(std::exp(logarithms / weights), quantileOf(radiances, 0.8) / 1.5F) * cast / weights;
}

} // namespace sightline
