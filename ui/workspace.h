#pragma once

#include "core/io/cameras/camera_formats.h"
#include "ui/editor.h"

#include <QObject>

namespace sightline {

/// The scene as a file: the File menu's New, Open, Import, Recent and Save, drag and drop, and the window's title.
/// It is a child of the window.
class Workspace : public QObject {
    Q_OBJECT
public:
    explicit Workspace(const Editor& editor);

    /// Reads the files in the background and replaces the scene with them, asking first about unsaved work.
    void open(const std::vector<std::filesystem::path>& files, const std::string& preset = {});
    void openDemo(const std::string& preset = {});
    /// Reads the files in the background and adds them as one undo step. The camera stays as it is.
    void import(const std::vector<std::filesystem::path>& files);

    /// Empty until the scene was opened from a scene file or saved as one.
    const std::filesystem::path& path() const { return m_path; }
    bool saveAs(const std::filesystem::path& path);
    /// Offers to save unsaved work. False if the user would rather stay.
    bool mayDiscard();

private:
    Editor m_editor;
    std::filesystem::path m_path;
};

} // namespace sightline
