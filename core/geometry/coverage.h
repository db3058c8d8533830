#pragma once

#include "core/scene/node.h"

namespace sightline {

/// Whether alpha cuts a hole at a place on an element, as in a leaf or a sprite.
/// `weights` are those of the element's corners.
bool isCutOut(const Part& part, size_t element, const glm::dvec3& weights);

} // namespace sightline
