#include "ui/objects/editing.h"

#include "core/io/files.h"
#include "core/session/session.h"
#include "ui/features.h"
#include "ui/shell/actions.h"
#include "ui/shell/editor.h"
#include "ui/widgets/file_dialogs.h"

#include <QMainWindow>

namespace sightline {
namespace {

void exportSceneAsGlb(const Editor& editor) {
    const std::filesystem::path saved = editor.session.path();
    const auto path = chooseNewFile(&editor.window, QObject::tr("Export GLB"), QObject::tr("Binary glTF (*.glb)"),
                                    (saved.empty() ? "scene" : toQt(saved.stem())) + "-export.glb");
    if (!path.empty())
        editor.session.exportGlb(path);
}

} // namespace

void installEditing(const Editor& editor) {
    installEditMenu(editor);
    installAddMenu(editor);
    installObjectPanel(editor);
    editor.actions.add({.id = "file.exportGlb",
                        .text = QObject::tr("Export GLB…"),
                        .tip = QObject::tr("Write what is visible, with lights and cameras, as one glTF file."),
                        .menu = "File",
                        .order = 490},
                       [editor] { exportSceneAsGlb(editor); });
}

} // namespace sightline
