#pragma once

namespace sightline {

struct Editor;

/// Adds the action "camera.focus", after which a click in the scene sets the lens's focus distance.
void installFocusPicker(const Editor& editor);

} // namespace sightline
