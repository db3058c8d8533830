#pragma once

class QMainWindow;

namespace sightline {

/// Has the field that is being typed in take its text, and gives the keys back to the viewport.
/// A field with the property "actsAtOnce", such as a search, has nothing to confirm and is left alone.
void confirmTyping(const QMainWindow& window);

/// From now on, a shortcut or a click elsewhere in the window confirms typing first, so that whatever it sets off
/// acts on what the user sees written.
void confirmTypingBeforeCommands(QMainWindow& window);

} // namespace sightline
