#include "core/scene/geometry.h"

namespace sightline {

void Geometry::updateBounds() {
    bounds = {};
    if (positions.empty())
        return;
    glm::vec3 low = positions[0];
    glm::vec3 high = low;
    for (const glm::vec3& position : positions) {
        low = glm::min(low, position);
        high = glm::max(high, position);
    }
    bounds = {origin + glm::dvec3(low), origin + glm::dvec3(high)};
}

Box tightBounds(const Geometry& geometry, const glm::dmat4& transform) {
    const glm::dmat3 linear(transform);
    if (linear == glm::dmat3(1))
        return geometry.bounds.transformed(transform);
    const glm::dvec3 origin = transform * glm::dvec4(geometry.origin, 1);
    Box box;
    for (const glm::vec3& position : geometry.positions)
        box.add(origin + linear * glm::dvec3(position));
    return box;
}

} // namespace sightline
