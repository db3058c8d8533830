#include "core/geometry/coverage.h"
#include "core/geometry/kinds/kinds.h"

namespace sightline {

std::optional<glm::dvec3> meetTriangle(const Beam& beam, const Element& triangle, bool asDrawn) {
    // Neighbours compute the same area for the edge that they share, so nothing slips between them.
    const std::span<const glm::dvec3> corners = triangle.corners;
    const auto area = [&](size_t a, size_t b) { return corners[a].x * corners[b].y - corners[a].y * corners[b].x; };
    const glm::dvec3 areas(area(1, 2), area(2, 0), area(0, 1));
    const double sum = areas.x + areas.y + areas.z;
    if (sum == 0 || glm::any(glm::lessThan(areas / sum, glm::dvec3(0))))
        return std::nullopt;
    const double depth = glm::dot(areas / sum, {corners[0].z, corners[1].z, corners[2].z});
    const auto isDrawn = [&, &owner = triangle.instance] {
        const bool front = (sum < 0) == (glm::determinant(glm::dmat3(owner.world)) >= 0);
        return (front || owner.material->doubleSided) && !isCutOut(owner, triangle.index, areas / sum);
    };
    if (depth >= beam.start && depth <= beam.end && (!asDrawn || isDrawn()))
        return glm::dvec3(0, 0, depth);
    return std::nullopt;
}

} // namespace sightline
