#include "core/geometry/closest.h"
#include "core/geometry/coverage.h"
#include "core/geometry/kinds/kinds.h"

namespace sightline {

std::optional<glm::dvec3> meetSpeck(const Beam& beam, const Element& speck, bool asDrawn) {
    const auto inside = beam.clipLine(speck.corners);
    if (!inside)
        return std::nullopt;
    const auto& [a, b] = *inside;
    const glm::dvec3 at = glm::mix(a, b, closestAlong(glm::dvec2(a), glm::dvec2(b)));
    const double along = closestAlong(speck.corners.front() - at, speck.corners.back() - at);
    if (asDrawn && isCutOut(speck.instance, speck.index, {1 - along, along, 0}))
        return std::nullopt;
    return at;
}

} // namespace sightline
