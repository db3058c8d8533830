#pragma once

class QKeyEvent;

namespace sightline {

/// The Qt::Key that a US keyboard has in the place that was pressed, whatever the layout in use.
/// It is the event's own key where there is no scan code, and for keys that no layout moves.
int keyPlace(const QKeyEvent& event);

/// The key that a shortcut means: a Latin letter is itself wherever the layout has it, and others go by their place.
int shortcutKey(const QKeyEvent& event);

/// Shift, Ctrl, Meta or Alt.
bool isModifierKey(int key);

} // namespace sightline
