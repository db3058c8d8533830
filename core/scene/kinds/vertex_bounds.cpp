#include "core/scene/geometry.h"

namespace sightline {

Box boundsOfVertices(const Geometry& geometry, const glm::dmat3& linear) {
    if (linear != glm::dmat3(1)) {
        Box box;
        for (const glm::vec3& position : geometry.positions)
            box.add(linear * glm::dvec3(position));
        return box;
    }
    glm::vec3 low = geometry.positions[0];
    glm::vec3 high = low;
    for (const glm::vec3& position : geometry.positions) {
        low = glm::min(low, position);
        high = glm::max(high, position);
    }
    return {low, high};
}

} // namespace sightline
