#pragma once

// What stands round the viewport and belongs to no one feature.
namespace sightline {

struct Editor;

/// Once every feature has added its actions.
void installToolBar(const Editor& editor);
/// The hint, progress, counts and frame time.
void installStatusBar(const Editor& editor);
/// Each message for a moment over the viewport, and all of them in a panel.
void installMessageViews(const Editor& editor);
/// The Help menu's command search and About.
void installHelp(const Editor& editor);

} // namespace sightline
