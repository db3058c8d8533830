#pragma once

#include <glm/glm.hpp>

#include <array>
#include <limits>

namespace sightline {

/// An axis-aligned box. The default one is empty and grows round what is added.
struct Box {
    glm::dvec3 min{std::numeric_limits<double>::infinity()};
    glm::dvec3 max{-std::numeric_limits<double>::infinity()};

    bool empty() const { return min.x > max.x; }
    glm::dvec3 center() const { return (min + max) / 2.0; }
    glm::dvec3 size() const { return max - min; }
    double diagonal() const { return empty() ? 0 : glm::length(size()); }
    std::array<glm::dvec3, 8> corners() const;

    void add(const glm::dvec3& point) { add(Box{point, point}); }
    void add(const Box& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }

    /// The smallest box round this one after an affine transform.
    Box transformed(const glm::dmat4& matrix) const;

    bool operator==(const Box&) const = default;
};

} // namespace sightline
