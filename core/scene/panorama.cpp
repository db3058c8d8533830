#include "core/scene/panorama.h"

#include <algorithm>
#include <numbers>

namespace sightline {

using std::numbers::pi_v;

glm::vec2 Panorama::placeOf(const glm::vec3& direction) {
    return {0.5F + std::atan2(direction.x, -direction.z) / (2 * pi_v<float>),
            std::acos(std::clamp(direction.y, -1.0F, 1.0F)) / pi_v<float>};
}

glm::vec3 Panorama::directionAt(const glm::vec2& place) {
    const float azimuth = (place.x - 0.5F) * 2 * pi_v<float>;
    const float zenith = place.y * pi_v<float>;
    return {std::sin(zenith) * std::sin(azimuth), std::cos(zenith), -std::sin(zenith) * std::cos(azimuth)};
}

float Panorama::solidAngle(int row) const {
    const double step = std::numbers::pi / size.y;
    return static_cast<float>((std::cos(row * step) - std::cos((row + 1) * step)) * 2 * std::numbers::pi / size.x);
}

glm::vec3 Panorama::radiance(const glm::vec3& direction) const {
    if (texels.size() == 1)
        return texels[0];
    const glm::vec2 place = placeOf(direction) * glm::vec2(size) - 0.5F;
    const glm::ivec2 low = glm::floor(place);
    const glm::vec2 share = place - glm::vec2(low);
    const auto alongRow = [&](int y) {
        y = std::clamp(y, 0, size.y - 1);
        return glm::mix(texel(low.x < 0 ? size.x - 1 : low.x, y), texel(low.x + 1 < size.x ? low.x + 1 : 0, y),
                        share.x);
    };
    return glm::mix(alongRow(low.y), alongRow(low.y + 1), share.y);
}

Panorama Panorama::reduced(int width) const {
    Panorama small{.size = glm::min(size, {width, width / 2})};
    small.texels.assign(static_cast<size_t>(small.size.x) * small.size.y, glm::vec3(0));
    std::vector<float> covered(small.texels.size());
    for (int y = 0; y < size.y; ++y) {
        const float weight = solidAngle(y);
        const size_t row = static_cast<size_t>(y * small.size.y / size.y) * small.size.x;
        for (int x = 0; x < size.x; ++x) {
            small.texels[row + x * small.size.x / size.x] += texel(x, y) * weight;
            covered[row + x * small.size.x / size.x] += weight;
        }
    }
    std::ranges::transform(small.texels, covered, small.texels.begin(), std::divides());
    return small;
}

} // namespace sightline
