#pragma once

#include "core/camera/box.h"
#include "ui/shell/editor.h"

namespace sightline {

/// The bounds of the selected objects, or else of the robust bounds of what is shown. Throws Error if there is nothing.
Box subjectOf(const Document& document);

/// Adds a looping path once round the subject, starting on the side that the user looks from.
void makeTurntable(const Editor& editor);

/// Asks how many, and adds and selects presets on a ring or a dome round the subject.
void makeViews(const Editor& editor);

} // namespace sightline
