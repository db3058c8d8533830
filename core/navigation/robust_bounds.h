#pragma once

#include "core/scene/preset.h"
#include "core/scene/render_scene.h"

namespace sightline {

/// What there is to look at: the render scene and the cameras that recorded it, less stray points and stray cameras.
/// A camera counts if it has a photo; with only clouds on the render scene, also if it is calibrated and was not saved
/// in the editor; and on an empty render scene, always.
Box robustBoundsOf(const RenderScene& renderScene, std::span<const Preset> presets);

} // namespace sightline
