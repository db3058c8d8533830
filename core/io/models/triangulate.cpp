#include "core/io/models/mesh_building.h"
#include "core/io/models/model_limits.h"

#include <algorithm>

namespace sightline {
namespace {

/// Cuts ears off a polygon that lies about in one plane.
class EarClipper {
public:
    explicit EarClipper(std::span<const glm::dvec3> polygon) : m_points(polygon) {
        for (size_t i = 2; i < polygon.size(); ++i)
            m_normal += glm::cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
    }

    void clip(std::vector<uint32_t>& triangles) {
        const auto count = static_cast<uint32_t>(m_points.size());
        for (uint32_t i = 0; i < count; ++i)
            if (turn(i == 0 ? count - 1 : i - 1, i, i + 1 == count ? 0 : i + 1) <= 0)
                m_reflex.push_back(i);
        if (m_reflex.empty()) {
            for (uint32_t i = 2; i < count; ++i)
                triangles.insert(triangles.end(), {0, i - 1, i});
            return;
        }
        requireWithin(limits::cornerPairs, count * m_reflex.size());
        std::vector<uint32_t> next(count);
        for (uint32_t i = 0; i < count; ++i)
            next[i] = (i + 1) % count;
        // A polygon that crosses itself may have no ear. After a whole round without one, the rest becomes a fan.
        uint32_t a = 0;
        for (uint32_t left = count, misses = 0; left >= 3;) {
            const uint32_t b = next[a];
            const uint32_t c = next[b];
            const bool givenUp = misses > left || m_work > mostWork;
            if (!givenUp && !isEar(a, b, c)) {
                ++misses;
                a = b;
                continue;
            }
            triangles.insert(triangles.end(), {a, b, c});
            std::erase(m_reflex, b);
            next[a] = c;
            --left;
            if (!givenUp) {
                misses = 0;
                a = c;
            }
        }
    }

private:
    static constexpr uint64_t mostWork = 500'000'000;

    /// Positive where the way from a over b to c bends as a convex polygon's does.
    double turn(uint32_t a, uint32_t b, uint32_t c) const {
        return glm::dot(glm::cross(m_points[b] - m_points[a], m_points[c] - m_points[a]), m_normal);
    }

    bool isEar(uint32_t a, uint32_t b, uint32_t c) {
        ++m_work;
        return turn(a, b, c) > 0 && std::ranges::none_of(m_reflex, [&](uint32_t other) {
                   ++m_work;
                   const glm::dvec3& point = m_points[other]; // The bridge to a hole visits a point twice.
                   return turn(c, a, other) >= 0 && turn(a, b, other) >= 0 && turn(b, c, other) >= 0 &&
                          point != m_points[a] && point != m_points[b] && point != m_points[c];
               });
    }

    std::span<const glm::dvec3> m_points;
    glm::dvec3 m_normal{0};
    std::vector<uint32_t> m_reflex; ///< Only these corners can lie inside an ear.
    uint64_t m_work = 0;
};

} // namespace

void triangulate(std::span<const glm::dvec3> polygon, std::vector<uint32_t>& triangles) {
    requireWithin(limits::polygonCorners, polygon.size());
    triangles.clear();
    if (polygon.size() >= 3)
        EarClipper(polygon).clip(triangles);
}

} // namespace sightline
