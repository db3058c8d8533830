#pragma once

// Each function adds one feature's actions, panels and viewport layers to a window.
namespace sightline {

struct Editor;

void installNavigation(const Editor& editor);
void installOutliner(const Editor& editor);
void installPresets(const Editor& editor);
void installCameraPanel(const Editor& editor);
void installEditing(const Editor& editor);
void installMatrices(const Editor& editor);
void installCameraExchange(const Editor& editor);
void installPaths(const Editor& editor);
void installRendering(const Editor& editor);
void installSceneCameras(const Editor& editor);
void installTools(const Editor& editor);
void installHelp(const Editor& editor);
/// Last, since it rebinds the actions of all the others.
void installKeymaps(const Editor& editor);

} // namespace sightline
