#pragma once

#include <glm/glm.hpp>

namespace sightline {

/// A transform as people type it: scale, then turn about X, Y and Z in that order, then move.
struct Placement {
    glm::dvec3 position{0};
    glm::dvec3 rotation{0}; ///< Degrees.
    glm::dvec3 scale{1};

    /// Shear is dropped, and a mirror shows as one negative scale. Round numbers come back exactly.
    static Placement of(const glm::dmat4& matrix);

    glm::dmat4 matrix() const;
};

} // namespace sightline
