#pragma once

#include "core/scene/scene.h"

namespace sightline {

/// A courtyard of primitives, with presets of all three modes. The first preset is the one to open on.
Scene demoScene();

} // namespace sightline
