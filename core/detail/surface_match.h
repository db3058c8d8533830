#pragma once

#include "core/scene/geometry.h"

#include <optional>
#include <span>

namespace sightline {

/// Of an indexed mesh: perpendicular to a triangle, and twice as long as its area.
inline glm::vec3 areaNormal(const Geometry& mesh, size_t triangle) {
    const auto corner = [&](size_t k) { return mesh.positions[mesh.indices[3 * triangle + k]]; };
    return glm::cross(corner(1) - corner(0), corner(2) - corner(0));
}

/// A place on a mesh.
struct SurfacePoint {
    uint32_t triangle = 0;
    glm::vec3 weights{0}; ///< Of its corners.
};

/// For each triangle that `coarse` had before it was simplified, the place on it that is nearest to that triangle's
/// middle. None if nothing is left of the piece of surface that held it.
std::vector<std::optional<SurfacePoint>> matchSurface(const Geometry& coarse, std::span<const uint32_t> formerIndices);

} // namespace sightline
