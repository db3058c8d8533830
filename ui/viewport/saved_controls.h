#pragma once

#include "core/navigation/controls.h"

namespace sightline {

/// The controls of the last run, but for the speed, which belongs to the scene.
Controls loadControls();

/// Stores only what differs from `before`.
void saveControls(const Controls& controls, const Controls& before);

} // namespace sightline
