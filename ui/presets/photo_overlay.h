#pragma once

class QLayout;

namespace sightline {

struct Editor;

/// Lays the photo of the preset being looked through over the view. Its opacity slider goes into `layout`, and
/// shows only while there is a photo.
void addPhotoOverlay(const Editor& editor, QLayout& layout);

} // namespace sightline
