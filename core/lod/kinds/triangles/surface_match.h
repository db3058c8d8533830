#pragma once

#include "core/scene/geometry.h"

#include <optional>
#include <span>

namespace sightline {

/// A place on a mesh.
struct MeshPlace {
    uint32_t triangle = 0;
    glm::vec3 weights{0}; ///< Of its corners.
};

/// For each triangle that `coarse` had before it was simplified, the place on it that is nearest to that triangle's
/// middle. None if nothing is left of the piece of surface that held it.
std::vector<std::optional<MeshPlace>> matchSurface(const Geometry& coarse, std::span<const uint32_t> formerIndices);

} // namespace sightline
