#include "core/trace/surface_grid.h"

namespace sightline {
namespace {

template <typename Key>
auto medianOf(std::vector<glm::vec3>& points, const Key& key) {
    const auto middle = points.begin() + std::ssize(points) / 2;
    std::ranges::nth_element(points, middle, {}, key);
    return key(*middle);
}

} // namespace

SurfaceGrid::SurfaceGrid(std::vector<glm::vec3> seenPoints, float fineness) : m_perReach(1 / (2.5F * fineness)) {
    if (seenPoints.empty())
        return;
    for (int axis = 0; axis < 3; ++axis)
        m_center[axis] = medianOf(seenPoints, [axis](const glm::vec3& point) { return point[axis]; });
    const float spread =
        medianOf(seenPoints, [this](const glm::vec3& point) { return glm::distance(point, m_center); });
    m_side = std::max(spread, 1e-9F) / fineness;
    m_cellsPerMetre = 1 / m_side;
    m_center += 0.37F * m_side; // The median often lies in a wall, which must not be a border between cubes.
}

} // namespace sightline
