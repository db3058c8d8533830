#pragma once

#include <glm/glm.hpp>

#include <cstdint>
#include <vector>

namespace sightline {

/// Which pixels are covered so far, one bit each, and for each tile of pixels a depth that all its cover is within.
/// It is filled with the very triangles that will be drawn, at full resolution, so what shows through a gap is kept.
/// Any order is right; front to back hides the most.
class Occlusion {
public:
    explicit Occlusion(const glm::ivec2& size);

    /// Corners are pixel and depth, in any order.
    void cover(glm::vec3 a, glm::vec3 b, glm::vec3 c);

    /// Whether nothing shows of something within that rectangle of pixels, and no nearer than `nearest`.
    bool hides(const glm::vec2& min, const glm::vec2& max, float nearest) const;

private:
    static constexpr int tileSide = 8;

    glm::ivec2 m_size;
    int m_wordsPerRow;
    int m_tilesPerRow;
    std::vector<uint64_t> m_covered;
    std::vector<float> m_depths;
};

} // namespace sightline
