#include "core/lod/occlusion.h"

#include <algorithm>
#include <array>
#include <limits>

namespace sightline {
namespace {

/// Those of the pixels from `first` to `last` that lie in a row's word.
uint64_t spanBits(int word, int first, int last) {
    return (~uint64_t{0} << std::max(first - 64 * word, 0)) & (~uint64_t{0} >> std::max(64 * word + 63 - last, 0));
}

/// How many of `count` pixels have their centre before `position`.
int centresBefore(float position, float count) {
    return static_cast<int>(std::min(std::max(0.0F, position + 0.5F), count));
}

} // namespace

Occlusion::Occlusion(const glm::ivec2& size)
    : m_size(size), m_wordsPerRow(size.x / 64 + 1), m_tilesPerRow(size.x / tileSide + 1),
      m_covered(static_cast<size_t>(m_wordsPerRow) * size.y),
      m_depths(static_cast<size_t>(m_tilesPerRow) * (size.y / tileSide + 1), std::numeric_limits<float>::lowest()) {}

void Occlusion::cover(glm::vec3 a, glm::vec3 b, glm::vec3 c) {
    if (a.y > b.y)
        std::swap(a, b);
    if (b.y > c.y)
        std::swap(b, c);
    if (a.y > b.y)
        std::swap(a, b);
    const glm::vec2 size = m_size;
    const int top = centresBefore(a.y, size.y);
    const int middle = centresBefore(b.y, size.y);
    const int bottom = centresBefore(c.y, size.y);
    if (top == bottom)
        return;

    // An edge is always followed from its upper end, so two triangles that share it leave no pixel between them.
    const auto edge = [](const glm::vec3& from, const glm::vec3& to) {
        return glm::vec3(from.x, from.y, (to.x - from.x) / (to.y - from.y));
    };
    const glm::vec3 longEdge = edge(a, c);
    const std::array<glm::vec3, 2> shortEdges{edge(a, b), edge(b, c)};
    uint64_t added = 0;
    for (int y = top; y < bottom; ++y) {
        const auto crossing = [&](const glm::vec3& line) {
            return centresBefore(line.x + (static_cast<float>(y) + 0.5F - line.y) * line.z, size.x);
        };
        const int one = crossing(longEdge);
        const int other = crossing(shortEdges[y >= middle]);
        const int first = std::min(one, other);
        const int last = std::max(one, other) - 1;
        uint64_t* row = &m_covered[static_cast<size_t>(y) * m_wordsPerRow];
        for (int word = first >> 6; word <= last >> 6; ++word) {
            const uint64_t bits = spanBits(word, first, last);
            added |= bits & ~row[word];
            row[word] |= bits;
        }
    }
    if (added == 0)
        return;

    const float farthest = std::max({a.z, b.z, c.z});
    const int left = centresBefore(std::min({a.x, b.x, c.x}), size.x) / tileSide;
    const int right = centresBefore(std::max({a.x, b.x, c.x}), size.x) / tileSide;
    for (int y = top / tileSide; y <= (bottom - 1) / tileSide; ++y)
        for (int tile = y * m_tilesPerRow + left; tile <= y * m_tilesPerRow + right; ++tile)
            m_depths[tile] = std::max(m_depths[tile], farthest);
}

bool Occlusion::hides(const glm::vec2& min, const glm::vec2& max, float nearest) const {
    const glm::vec2 size = m_size;
    if (max.x < 0 || max.y < 0 || min.x > size.x || min.y > size.y)
        return true;
    const glm::ivec2 first = glm::clamp(min, glm::vec2(0), size - 1.0F);
    const glm::ivec2 last = glm::clamp(max, glm::vec2(0), size - 1.0F);
    for (int y = first.y; y <= last.y; ++y)
        for (int word = first.x >> 6; word <= last.x >> 6; ++word)
            if ((spanBits(word, first.x, last.x) & ~m_covered[static_cast<size_t>(y) * m_wordsPerRow + word]) != 0)
                return false;
    for (int y = first.y / tileSide; y <= last.y / tileSide; ++y)
        for (int x = first.x / tileSide; x <= last.x / tileSide; ++x)
            if (m_depths[y * m_tilesPerRow + x] >= nearest)
                return false;
    return true;
}

} // namespace sightline
