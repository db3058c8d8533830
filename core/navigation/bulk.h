#pragma once

#include "core/scene/preset.h"
#include "core/scene/stage.h"

namespace sightline {

/// What there is to look at: the stage and the cameras that recorded it, less stray points and stray cameras.
/// A camera counts if it has a photo; with only clouds on the stage, also if it is calibrated and was not saved in the
/// editor; and on an empty stage, always.
Box bulkOf(const Stage& stage, std::span<const Preset> presets);

} // namespace sightline
