#include "ui/shell/workspace.h"

#include "core/document/document.h"
#include "core/io/files.h"
#include "core/io/scene_file.h"
#include "core/scene/demo.h"
#include "core/support/text.h"
#include "ui/shell/camera_hints_dialog.h"
#include "ui/shell/scene_task.h"
#include "ui/viewport/viewpoint.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/messages.h"

#include <QApplication>
#include <QCryptographicHash>
#include <QDir>
#include <QLockFile>
#include <QMainWindow>
#include <QMessageBox>
#include <QPointer>
#include <QPushButton>
#include <QStandardPaths>
#include <QUndoStack>

namespace sightline {
namespace {

enum class Answer { Safe, Risky, Stay };

/// The default is the safe way on, or staying if there is none.
Answer askBeforeLoss(QWidget& window, const QString& question, const QString& safe, const QString& risky) {
    QMessageBox box(QMessageBox::NoIcon, {}, question, QMessageBox::Cancel, &window);
    box.setTextFormat(Qt::PlainText);
    QPushButton* safeButton = safe.isEmpty() ? nullptr : box.addButton(safe, QMessageBox::AcceptRole);
    const QPushButton* riskyButton = box.addButton(risky, QMessageBox::DestructiveRole);
    if (safeButton)
        box.setDefaultButton(safeButton);
    box.exec();
    if (box.clickedButton() == riskyButton)
        return Answer::Risky;
    return safeButton && box.clickedButton() == safeButton ? Answer::Safe : Answer::Stay;
}

/// Ends any drag, as leaving the control does, so that the scene is one that the undo history knows. When the window
/// is closed or a file is dropped, it also confirms typing.
void settleEditUnderWay() {
    const QPointer<QWidget> focused = QApplication::focusWidget();
    if (!focused)
        return;
    focused->clearFocus();
    if (focused && focused->isVisible())
        focused->setFocus();
}

/// Qt shows "[*]" as the mark of unsaved work, unless it is doubled.
QString titleFor(const std::filesystem::path& file) {
    return toQt(file.filename()).replace("[*]", "[*][*]") + "[*]";
}

QString claimPathFor(const std::filesystem::path& scene) {
    const QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/open");
    folder.mkpath(".");
    const QByteArray name = QFileInfo(toQt(scene)).canonicalFilePath().toUtf8();
    return folder.filePath(QCryptographicHash::hash(name, QCryptographicHash::Sha1).toHex());
}

} // namespace

Workspace::Workspace(const Editor& editor) : QObject(&editor.window), m_editor(editor) {
    editor.window.setWindowTitle(tr("Untitled[*]"));
    connect(&editor.document.undoStack(), &QUndoStack::cleanChanged, this,
            [this](bool clean) { m_editor.window.setWindowModified(!clean); });
    installFileActions(editor, *this);
}

Workspace::~Workspace() = default;

void Workspace::read(const std::vector<std::filesystem::path>& files, const std::filesystem::path& cameras,
                     const CameraHints& hints, const Deliver& deliver) {
    const QString title = tr("Opening %1").arg(toQt((files.empty() ? cameras : files.front()).filename()));
    runSceneTask(m_editor, title, [=, this](Progress& progress) -> Tasks::Finish {
        try {
            std::vector<Opened> all;
            all.reserve(files.size() + 1);
            for (const auto& file : files)
                all.push_back(openFile(file, progress, hints));
            if (!cameras.empty()) {
                CameraHints onlyCameras = hints;
                onlyCameras.camerasOnly = true;
                all.push_back(openFile(cameras, progress, onlyCameras));
            }
            return [deliver, all] { deliver(all); };
        } catch (const MissingCameraHint& missing) {
            return [=, this] {
                if (const auto answer = askForCameraHint(&m_editor.window, missing, hints))
                    read(files, cameras, *answer, deliver);
            };
        }
    });
}

void Workspace::open(const std::vector<std::filesystem::path>& files, const std::string& preset,
                     const std::filesystem::path& cameras) {
    if ((files.empty() && cameras.empty()) || !mayDiscard())
        return;
    const Document& document = m_editor.document;
    read(files, cameras, {},
         [=, this, &document, opening = ++m_openings, before = document.scene()](std::vector<Opened> all) {
             if (opening != m_openings || (document.scene() != before && !mayDiscard()))
                 return;
             Opened& first = all.front();
             for (const Opened& other : std::span(all).subspan(1)) {
                 insert(first.scene, other.scene);
                 m_editor.messages.warn(other.warnings);
             }
             adopt(first, first.isSceneFile ? files.front() : "", first.isSceneFile && all.size() > 1);
             startAt(preset);
             emit used(files.empty() ? cameras : files.front());
         });
}

void Workspace::openDemo(const std::string& preset) {
    if (!mayDiscard())
        return;
    Opened demo{.path = "Courtyard", .scene = demoScene()};
    demo.view = demo.scene.cameras.presets().front();
    adopt(demo, {}, false);
    m_isDemo = true;
    startAt(preset);
}

void Workspace::openEmpty() {
    if (mayDiscard())
        adopt({.path = "Untitled"}, {}, false);
}

void Workspace::import(const std::vector<std::filesystem::path>& files, const CameraHints& hints) {
    if (files.empty())
        return;
    read(files, {}, hints, [this](const std::vector<Opened>& all) {
        Document& document = m_editor.document;
        const size_t presetsBefore = document.scene().cameras.presets().size();
        Selection added;
        document.edit(tr("Import %1").arg(toQt(all.front().path.filename())), [&](Scene& scene) {
            for (const Opened& each : all)
                std::ranges::copy(insert(scene, each.scene), std::back_inserter(added.nodes));
        });
        document.select(added);
        if (const size_t cameras = document.scene().cameras.presets().size() - presetsBefore)
            m_editor.messages.note(cameras == 1 ? tr("Added 1 preset.") : tr("Added %1 presets.").arg(cameras));
        for (const Opened& each : all)
            m_editor.messages.warn(each.warnings);
    });
}

void Workspace::drop(const std::vector<std::filesystem::path>& files) {
    const Document& document = m_editor.document;
    const bool untouched = document.undoStack().count() == 0 && document.undoStack().isClean();
    const bool placeholder = untouched && m_path.empty() && (m_isDemo || document.scene() == Scene{});
    if (placeholder || extensionOf(files.front()) == sceneExtension)
        open(files);
    else
        import(files);
}

void Workspace::adopt(Opened opened, const std::filesystem::path& path, bool modified) {
    m_isDemo = false;
    m_editor.document.reset(std::move(opened.scene));
    if (modified)
        m_editor.document.undoStack().resetClean();
    if (opened.view) // It was saved looking through a preset, whose photo comes back too.
        for (const Preset& preset : m_editor.document.scene().cameras.presets())
            if (preset.camera == opened.view->camera && preset.section == opened.view->section)
                opened.view->id = preset.id;
    m_editor.viewpoint.startWith(opened.view);
    m_suggestedPath = opened.path.has_filename() ? opened.path : opened.path.parent_path();
    m_editor.window.setWindowTitle(titleFor(m_suggestedPath));
    m_suggestedPath.replace_extension(sceneExtension);
    belongTo(path);
    m_editor.messages.warn(opened.warnings);
}

void Workspace::startAt(const std::string& preset) {
    if (preset.empty())
        return;
    if (const Preset* found = m_editor.document.scene().cameras.find(preset))
        m_editor.viewpoint.recall(*found, false);
    else
        m_editor.messages.warn(tr("There is no preset named “%1”.").arg(QString::fromStdString(preset)));
}

void Workspace::belongTo(const std::filesystem::path& path) {
    m_claim.reset();
    m_path = path.empty() ? path : std::filesystem::absolute(path);
    if (m_path.empty())
        return;
    std::error_code ignored;
    m_writtenAt = std::filesystem::last_write_time(m_path, ignored);
    m_suggestedPath = m_path;
    m_editor.window.setWindowTitle(titleFor(m_path));
    m_claim = std::make_unique<QLockFile>(claimPathFor(m_path));
    m_claim->setStaleLockTime(0);
    if (!m_claim->tryLock() && m_claim->error() == QLockFile::LockFailedError)
        m_editor.messages.warn(
            tr("%1 is also open in another window. Close one of them, or save this one under another name.")
                .arg(toQt(m_path.filename())));
}

bool Workspace::changedOnDisk() const {
    std::error_code missing;
    return std::filesystem::last_write_time(m_path, missing) != m_writtenAt && !missing;
}

bool Workspace::save() {
    if (m_path.empty())
        return saveUnderNewName();
    if (!changedOnDisk())
        return saveAs(m_path);
    const QString question = tr("%1 was changed by another window or program after you opened it. "
                                "Save under another name to keep both versions.");
    switch (askBeforeLoss(m_editor.window, question.arg(toQt(m_path.filename())), tr("Save As…"), tr("Overwrite"))) {
    case Answer::Safe: return saveUnderNewName();
    case Answer::Risky: return saveAs(m_path);
    default: return false;
    }
}

bool Workspace::saveUnderNewName() {
    const auto path =
        chooseNewFile(&m_editor.window, tr("Save Scene"), tr("Sightline scenes (*.sightline)"), toQt(m_suggestedPath));
    if (path.empty())
        return false;
    // A name such as "house.v2" or "house.glb" gets the extension too: a scene must never replace a model.
    std::filesystem::path named = path;
    if (extensionOf(path) != sceneExtension) {
        named += sceneExtension;
        if (std::filesystem::exists(named) &&
            askBeforeLoss(m_editor.window, tr("%1 already exists.").arg(toQt(named.filename())), {}, tr("Replace")) !=
                Answer::Risky)
            return false;
    }
    return saveAs(named);
}

bool Workspace::saveAs(const std::filesystem::path& path) {
    settleEditUnderWay();
    return m_editor.messages.attempt([&] {
        writeSceneFile(path, m_editor.document.scene(), m_editor.viewpoint.capture());
        m_editor.document.undoStack().setClean();
        m_editor.messages.note(tr("Saved %1.").arg(toQt(path.filename())));
        m_isDemo = false;
        belongTo(std::filesystem::path(path));
        emit used(m_path);
    });
}

bool Workspace::mayDiscard() {
    settleEditUnderWay();
    if (m_editor.document.undoStack().isClean())
        return true;
    const QString question = tr("Save your changes to %1?").arg(toQt(m_suggestedPath.stem()));
    const Answer answer = askBeforeLoss(m_editor.window, question, tr("Save"), tr("Don’t Save"));
    return answer == Answer::Risky || (answer == Answer::Safe && save());
}

bool Workspace::mayAbandonTasks() {
    if (m_editor.tasks.idle())
        return true;
    const QString question = tr("“%1” has not finished. Quitting cancels it, and leaves no partial files.");
    return askBeforeLoss(m_editor.window, question.arg(m_editor.tasks.running().back().title), {}, tr("Quit")) ==
           Answer::Risky;
}

} // namespace sightline
