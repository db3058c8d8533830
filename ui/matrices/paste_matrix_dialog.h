#pragma once

#include "ui/shell/editor.h"

namespace sightline {

/// Shows what is odd about a matrix and the picture that each of its two readings gives, and flies to the chosen one.
void askToPasteMatrix(const Editor& editor, const QString& text);

} // namespace sightline
