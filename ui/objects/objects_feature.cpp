#include "ui/objects/editing.h"

#include "core/document/document.h"
#include "core/io/files.h"
#include "core/io/models/glb_writer.h"
#include "core/io/scene_file.h"
#include "ui/shell/actions.h"
#include "ui/shell/features.h"
#include "ui/shell/tasks.h"
#include "ui/shell/workspace.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/messages.h"

#include <QMainWindow>

namespace sightline {
namespace {

void exportSceneAsGlb(const Editor& editor) {
    const std::filesystem::path saved = editor.window.findChild<Workspace*>()->path();
    const auto path = chooseNewFile(&editor.window, QObject::tr("Export GLB"), QObject::tr("Binary glTF (*.glb)"),
                                    (saved.empty() ? "scene" : toQt(saved.stem())) + "-export.glb");
    if (path.empty())
        return;
    const Scene& scene = editor.document.scene();
    refuseToReplaceModel(scene, path);
    const QString name = toQt(path.filename());
    editor.tasks.run(QObject::tr("Exporting %1").arg(name), [=](Progress& progress) {
        Warnings warnings;
        writeGlb(path, scene, warnings, progress);
        return [=] {
            editor.messages.note(QObject::tr("Exported %1.").arg(name));
            editor.messages.warn(warnings);
        };
    });
}

} // namespace

void installEditing(const Editor& editor) {
    installEditMenu(editor);
    installAddMenu(editor);
    installObjectPanel(editor);
    installRecovery(editor);
    editor.actions.add({.id = "file.exportGlb",
                        .text = QObject::tr("Export GLB…"),
                        .tip = QObject::tr("Write what is visible, with lights and cameras, as one glTF file."),
                        .menu = "File",
                        .order = 490},
                       [editor] { exportSceneAsGlb(editor); });
}

} // namespace sightline
