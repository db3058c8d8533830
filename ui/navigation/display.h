#pragma once

namespace sightline {

struct Editor;

/// Shading, the grid and the ground shadow, and the picture frame with its guides: their toggles and their layer.
void installDisplay(const Editor& editor);

} // namespace sightline
