#include "core/lod/kinds/points/points.h"

#include "core/lod/submesh.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

namespace sightline {
namespace {

/// One number from each of `count` equal stretches of [0, total). The same every time.
std::vector<uint32_t> spreadPicks(size_t total, size_t count) {
    std::minstd_rand random(static_cast<uint32_t>(total));
    std::vector<uint32_t> picks(std::min(count, total));
    for (size_t i = 0; i < picks.size(); ++i) {
        const size_t begin = total * i / picks.size();
        picks[i] = static_cast<uint32_t>(begin + random() % (total * (i + 1) / picks.size() - begin));
    }
    return picks;
}

} // namespace

float spacingOf(const Geometry& points) {
    constexpr size_t neighbours = 6;
    std::vector<glm::vec3> sample;
    for (const uint32_t pick : spreadPicks(points.cornerCount(), 2048))
        sample.push_back(points.positions[points.vertexAt(pick)]);
    if (sample.size() <= neighbours)
        return std::numeric_limits<float>::max() / 1e9F; // As sparse as can be, with room to multiply.

    std::vector<float> squaredReaches;
    for (const uint32_t pick : spreadPicks(sample.size(), 47)) {
        std::array<float, neighbours + 1> nearest{}; // Ascending. The first is the point itself.
        nearest.fill(std::numeric_limits<float>::max());
        for (const glm::vec3& other : sample) {
            float squared = glm::dot(other - sample[pick], other - sample[pick]);
            if (squared < nearest.back())
                for (float& each : nearest)
                    if (squared < each)
                        std::swap(squared, each);
        }
        squaredReaches.push_back(nearest.back());
    }
    const auto median = squaredReaches.begin() + std::ssize(squaredReaches) / 2;
    std::ranges::nth_element(squaredReaches, median);
    const float areaPerSample = std::numbers::pi_v<float> * *median / neighbours;
    return std::sqrt(areaPerSample * static_cast<float>(sample.size()) / static_cast<float>(points.cornerCount()));
}

Geometry sampleOf(const Geometry& geometry, size_t count) {
    const size_t corners = geometry.cornersPerElement();
    const bool isFlat = geometry.isSurface() && geometry.normals.empty();
    Geometry sample{.kind = GeometryKind::Points, .origin = geometry.origin, .bounds = geometry.bounds};
    std::vector<uint32_t> vertices;
    for (const size_t element : spreadPicks(geometry.elementCount(), count)) {
        vertices.push_back(geometry.vertexAt(element * corners));
        if (isFlat) {
            const glm::vec3 normal = areaNormal(geometry, element);
            sample.normals.push_back(normal / std::max(glm::length(normal), 1e-30F));
        }
    }
    appendVertices(sample, geometry, vertices);
    return sample;
}

} // namespace sightline
