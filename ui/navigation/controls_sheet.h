#pragma once

class QDialog;
class QWidget;

namespace sightline {

class Actions;
class KeymapStore;

/// A window that shows what the mouse and the keys do, and follows changes to the keymap.
QDialog* makeControlsSheet(const KeymapStore& store, const Actions& actions, QWidget* parent);

} // namespace sightline
