#pragma once

#include "core/scene/render_scene.h"

#include <unordered_set>

namespace sightline {

/// The addresses of geometries and images: which of them a cache should keep.
using Assets = std::unordered_set<const void*>;

/// Adds those of a render scene, and of the hidden nodes of its scene, which may be shown at any moment.
void addAssets(Assets& assets, const RenderScene& renderScene);

} // namespace sightline
