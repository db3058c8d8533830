#pragma once

#include <glm/glm.hpp>

#include <filesystem>
#include <vector>

namespace sightline {

/// Radiance from all directions, as an equirectangular picture: +Y is at the top, -Z in the middle and +X right of
/// that.
struct Panorama {
    glm::ivec2 size{0};
    std::vector<glm::vec3> texels; ///< Linear, finite and not negative. Top row first.
    std::filesystem::path path;    ///< Absolute, if it came from a file.

    /// From 0 to 1 across and down the picture, for a unit vector.
    static glm::vec2 placeOf(const glm::vec3& direction);
    static glm::vec3 directionAt(const glm::vec2& place);

    const glm::vec3& texel(int x, int y) const { return texels[static_cast<size_t>(y) * size.x + x]; }
    /// Steradians that one texel of a row covers.
    float solidAngle(int row) const;
    /// Interpolated between texels.
    glm::vec3 radiance(const glm::vec3& direction) const;
    /// The same light in no more than `width` texels across.
    Panorama reduced(int width) const;
};

} // namespace sightline
