#pragma once

#include <glm/glm.hpp>

#include <algorithm>
#include <span>

namespace sightline {

/// How far from `a` (0) to `b` (1) a segment is closest to the origin.
template <typename Vector>
double closestAlong(const Vector& a, const Vector& b) {
    const double squared = glm::dot(b - a, b - a);
    return squared > 0 ? std::clamp(glm::dot(a, a - b) / squared, 0.0, 1.0) : 0.0;
}

/// The point of a triangle that is closest to the origin.
inline glm::dvec3 closestOnTriangle(std::span<const glm::dvec3> corners) {
    const glm::dvec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    bool overFace = true;
    glm::dvec3 best = corners[0];
    for (size_t i = 0; i < 3; ++i) {
        const glm::dvec3& a = corners[i];
        const glm::dvec3& b = corners[(i + 1) % 3];
        overFace = overFace && glm::dot(glm::cross(a, b - a), normal) > 0;
        const glm::dvec3 onEdge = glm::mix(a, b, closestAlong(a, b));
        if (glm::dot(onEdge, onEdge) < glm::dot(best, best))
            best = onEdge;
    }
    return overFace ? normal * (glm::dot(corners[0], normal) / glm::dot(normal, normal)) : best;
}

} // namespace sightline
