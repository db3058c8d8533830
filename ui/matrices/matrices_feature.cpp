#include "core/document/document.h"
#include "core/io/cameras/camera_code.h"
#include "ui/features.h"
#include "ui/matrices/followed_point.h"
#include "ui/matrices/matrices_panel.h"
#include "ui/matrices/paste_matrix_dialog.h"
#include "ui/shell/actions.h"
#include "ui/viewport/viewpoint.h"
#include "ui/viewport/viewport.h"
#include "ui/widgets/messages.h"
#include "ui/widgets/theme.h"

#include <QClipboard>
#include <QDockWidget>
#include <QGuiApplication>
#include <QMainWindow>
#include <QMenu>

namespace sightline {
namespace {

void copyCameraAsCode(const Editor& editor, const CodeTool& tool) {
    const Scene& scene = editor.document.scene();
    const Preset* preset = scene.cameras.find(editor.viewpoint.lookingThrough());
    const std::string code = tool.code(
        CodeCamera::of(preset ? preset->name : "Camera", editor.viewpoint.camera(), editor.viewpoint.view().pinhole()));
    QGuiApplication::clipboard()->setText(QString::fromStdString(code));
    editor.messages.note("Copied the camera as code for " + QString::fromStdString(std::string(tool.title)));
}

/// Returns the action that opens a menu of them.
QAction* addCopyAsCodeActions(const Editor& editor) {
    auto* menu = new QMenu("Copy as Code", &editor.window);
    int order = 600;
    for (const CodeTool& tool : codeTools()) {
        const QString title = QString::fromStdString(std::string(tool.title));
        menu->addAction(
            editor.actions.add({"camera.copyAs." + QString::fromStdString(std::string(tool.key)), title,
                                "Copy the camera as working code for " + title, "Camera/Copy as Code", order++},
                               [editor, &tool] { copyCameraAsCode(editor, tool); }));
    }
    QAction* opener = menu->menuAction();
    opener->setIcon(themedIcon("copy-code"));
    opener->setIconText("Copy Code");
    opener->setToolTip("Copy the camera as working code for another tool");
    return opener;
}

} // namespace

void installMatrices(const Editor& editor) {
    auto* point = new FollowedPoint(editor);
    editor.viewport.addLayer(point);

    QAction* copy = addCopyAsCodeActions(editor);
    QAction* paste = editor.actions.add(
        {"camera.pasteMatrix",
         "Paste Matrix…",
         "Take the pose of a view or camera matrix on the clipboard",
         "Camera",
         610,
         "paste-matrix",
         {QKeySequence("Ctrl+Shift+V")}},
        [editor] { PasteMatrixDialog(editor, QGuiApplication::clipboard()->text().left(50'000)).exec(); });
    paste->setIconText("Paste…");
    QAction* pick =
        editor.actions.addToggle({"camera.followPoint", "Follow a Point",
                                  "Pick a point, and see it in local, world, view, clip, NDC and pixel coordinates",
                                  "Camera", 611, "follow-point"},
                                 false, [point](bool on) { point->setPicking(on); });
    pick->setIconText("Pick Point");
    QObject::connect(point, &FollowedPoint::changed, pick, [point, pick] { pick->setChecked(point->picking()); });

    auto* panel = new MatricesPanel(editor, *point, {pick, copy, paste});
    QDockWidget* dock = addPanel(editor, "matrices", "Matrices", panel, DockPlace::Right);
    QObject::connect(dock, &QDockWidget::visibilityChanged, panel, &MatricesPanel::setLive);
    QObject::connect(pick, &QAction::triggered, dock, [dock, &viewport = editor.viewport] {
        dock->show();
        dock->raise();
        viewport.setFocus();
    });
}

} // namespace sightline
