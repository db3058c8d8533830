#pragma once

#include "core/scene/scene.h"

namespace sightline {

/// About how much memory `scene` keeps alive that `other` does not.
size_t bytesOnlyIn(const Scene& scene, const Scene& other);

} // namespace sightline
