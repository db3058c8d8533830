#pragma once

#include "core/scene/node.h"

namespace sightline {

/// Whether alpha cuts a hole at a place on a triangle, as in a leaf or a sprite.
/// `weights` are those of the triangle's corners.
bool isCutOut(const Part& part, size_t triangle, const glm::dvec3& weights);

} // namespace sightline
