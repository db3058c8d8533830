#pragma once

#include "core/io/open.h"
#include "ui/shell/editor.h"

#include <QObject>

class QLockFile;

namespace sightline {

/// The scene as a file: opening, importing and saving, and never losing work on the way. A child of the window.
class Workspace : public QObject {
    Q_OBJECT
public:
    explicit Workspace(const Editor& editor);
    ~Workspace() override;

    /// Reads the files in the background and replaces the scene with them, asking first about unsaved work.
    /// Of the file `cameras`, only the cameras are taken.
    void open(const std::vector<std::filesystem::path>& files, const std::string& preset = {},
              const std::filesystem::path& cameras = {});
    void openDemo(const std::string& preset = {});
    void openEmpty();
    /// Reads the files in the background and adds them as one undo step. The camera stays as it is.
    void import(const std::vector<std::filesystem::path>& files, const CameraHints& hints = {});
    /// Files dropped on the window join the scene, unless they are one, or there is nothing of the user's to join.
    void drop(const std::vector<std::filesystem::path>& files);
    /// Replaces the scene at once, without asking. `path` is the scene file that it belongs to, if any.
    void adopt(Opened opened, const std::filesystem::path& path, bool modified);

    /// Empty until the scene was opened from a scene file or saved as one.
    const std::filesystem::path& path() const { return m_path; }
    /// Each returns whether the scene was saved.
    bool save();
    bool saveUnderNewName();
    bool saveAs(const std::filesystem::path& path);

    /// Each asks if need be, and is false if the user would rather stay.
    bool mayDiscard();
    bool mayAbandonTasks();

signals:
    /// A file was opened or saved, and belongs in the recent list.
    void used(const std::filesystem::path& path);

private:
    using Deliver = std::function<void(std::vector<Opened>)>;

    void read(const std::vector<std::filesystem::path>& files, const std::filesystem::path& cameras,
              const CameraHints& hints, const Deliver& deliver);
    void startAt(const std::string& preset);
    void belongTo(const std::filesystem::path& path);
    bool changedOnDisk() const;

    Editor m_editor;
    std::filesystem::path m_path;
    std::filesystem::path m_suggestedPath; ///< Beside the model that was opened.
    std::filesystem::file_time_type m_writtenAt;
    std::unique_ptr<QLockFile> m_claim; ///< Lets another window see that this one has the file open.
    bool m_isDemo = false;
    int m_openings = 0; ///< Only the latest of several opens under way may replace the scene.
};

/// The File menu's New, Open, Import, Recent and Save, and drag and drop.
void installFileActions(const Editor& editor, Workspace& workspace);

} // namespace sightline
