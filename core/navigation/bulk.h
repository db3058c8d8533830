#pragma once

#include "core/scene/preset.h"
#include "core/scene/stage.h"

namespace sightline {

/// What there is to look at: the stage less the stray points of its clouds, and the cameras that took photos of it.
/// On an empty stage every camera counts.
Box bulkOf(const Stage& stage, std::span<const Preset> presets);

} // namespace sightline
