#include "core/scene/geometry.h"

namespace sightline {
namespace {

Box measuredBounds(const Geometry& geometry, const glm::dmat4& transform) {
    if (geometry.positions.empty())
        return {};
    const Box box = traitsOf(geometry.kind).bounds(geometry, glm::dmat3(transform));
    const glm::dvec3 origin = transform * glm::dvec4(geometry.origin, 1);
    return {origin + box.min, origin + box.max};
}

} // namespace

void Geometry::updateBounds() {
    bounds = measuredBounds(*this, glm::dmat4(1));
}

Box tightBounds(const Geometry& geometry, const glm::dmat4& transform) {
    return glm::dmat3(transform) == glm::dmat3(1) ? geometry.bounds.transformed(transform)
                                                  : measuredBounds(geometry, transform);
}

} // namespace sightline
