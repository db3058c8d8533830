#pragma once

#include "ui/shell/editor.h"

namespace sightline {

/// The small bars at the top left of panes: their names in quad view, the piloted preset, and the section's height.
void installPaneBars(const Editor& editor);

} // namespace sightline
