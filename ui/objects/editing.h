#pragma once

#include "core/scene/node.h"

#include <QString>

#include <filesystem>

namespace sightline {

class Document;
struct Editor;

/// Undo and its history, the clipboard, grouping, hiding and locking.
void installEditMenu(const Editor& editor);
void installAddMenu(const Editor& editor);
void installObjectPanel(const Editor& editor);
/// Autosave, and the offer to recover what a crash has left.
void installRecovery(const Editor& editor);

void copySelection(const Document& document);
/// Also what another process has copied.
void pasteIntoScene(const Editor& editor);

std::filesystem::path choosePicture(const Editor& editor, const QString& title);

std::filesystem::path recoveryFolder();

/// A nameless node is called after its id.
QString shownName(const Node& node);
/// A blank name changes nothing.
void renameNode(Document& document, NodeId id, const QString& name);
/// For the name of an edit: "Chair", or "3 Objects".
QString nameOfSelection(const Document& document);

} // namespace sightline
