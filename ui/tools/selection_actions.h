#pragma once

namespace sightline {

struct Editor;
class SelectionLayer;

/// All, none, invert, parent and isolate.
void addSelectionActions(const Editor& editor, const SelectionLayer& layer);

} // namespace sightline
