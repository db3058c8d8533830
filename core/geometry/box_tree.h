#pragma once

#include "core/camera/box.h"

#include <cstdint>
#include <functional>
#include <vector>

namespace sightline {

/// A bounding volume hierarchy over numbered items. Embree builds it; it is searched here, in doubles, so that one
/// tree serves rays, beams and spheres at any distance from the origin.
class BoxTree {
public:
    /// Over the items from `first` up to `last`. Those whose box is empty or not finite are left out.
    BoxTree(uint32_t first, uint32_t last, const std::function<Box(uint32_t)>& boxOf);

    /// How long it takes to build a tree of so many items, in those of a large tree.
    static size_t costOf(size_t items);

    /// Visits the items whose boxes may matter, nearest first. `entry` gives the distance at which a box begins to
    /// matter after `transform`, and boxes at or past `limit` are skipped; `visit` may lower that limit.
    template <typename Entry, typename Visit>
    void search(const glm::dmat4& transform, const Entry& entry, const double& limit, const Visit& visit) const {
        // Box::transformed, with what all nodes share taken out of the loop.
        const glm::dmat3 linear(transform);
        const glm::dmat3 spread(glm::abs(linear[0]), glm::abs(linear[1]), glm::abs(linear[2]));
        const glm::dvec3 offset(transform[3]);
        const auto candidate = [&](uint32_t index) {
            const glm::dvec3 min(m_nodes[index].min);
            const glm::dvec3 half = (glm::dvec3(m_nodes[index].max) - min) * 0.5;
            const glm::dvec3 middle = linear * (min + half) + offset;
            const glm::dvec3 reach = spread * half;
            return std::pair(entry(Box{middle - reach, middle + reach}), index);
        };
        std::array<std::pair<double, uint32_t>, maxDepth + 2> pending;
        size_t count = 0;
        if (!m_nodes.empty())
            pending[count++] = candidate(0);
        while (count > 0) {
            const auto [distance, index] = pending[--count];
            if (distance >= limit)
                continue;
            const Branch& node = m_nodes[index];
            for (uint32_t i = 0; i < node.count; ++i)
                visit(m_items[node.first + i]);
            if (node.count == 0) {
                const auto a = candidate(node.first);
                const auto b = candidate(node.first + 1);
                pending[count++] = std::max(a, b);
                pending[count++] = std::min(a, b);
            }
        }
    }

private:
    static constexpr unsigned maxDepth = 64;

    /// A leaf has `count` items from `first`; others have none, and two children from `first`.
    struct Branch {
        glm::vec3 min{0};
        uint32_t first = 0;
        glm::vec3 max{0};
        uint32_t count = 0;
    };
    struct Draft;

    void adopt(const Draft& draft, size_t index);

    std::vector<Branch> m_nodes;
    std::vector<uint32_t> m_items;
};

} // namespace sightline
