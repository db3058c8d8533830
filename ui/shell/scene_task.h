#pragma once

#include "ui/shell/editor.h"
#include "ui/shell/tasks.h"

namespace sightline {

/// As Tasks::run, for work that ends in an edit of the scene that is open now. If another scene has been opened by
/// then, a message takes the place of the edit.
void runSceneTask(const Editor& editor, const QString& title, std::function<Tasks::Finish(Progress&)> work);

} // namespace sightline
