#pragma once

#include "ui/shell/editor.h"

#include <QMainWindow>

#include <filesystem>
#include <memory>
#include <vector>

namespace sightline {

class Autosave;
class Workspace;

/// What the command line asks the editor to start with.
struct Launch {
    std::vector<std::filesystem::path> files; ///< With none, and no cameras: the demo scene.
    std::string preset;
    std::filesystem::path cameras; ///< A file whose cameras alone are added.
};

/// Sets what Qt needs to know before its application object exists.
void configureApplication();

/// Owns what features share, installs them, and lays out the bars.
class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    explicit MainWindow(const Launch& launch = {});
    ~MainWindow() override;

    const Editor& editor() const;
    Workspace& workspace() const { return *m_workspace; }
    /// For when the program must end at once: autosaves for the next run to recover, and stops what is being written.
    void rescueWork();

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    struct Shared;

    void addWindowActions();
    void restoreLayout();

    std::unique_ptr<Shared> m_shared;
    Workspace* m_workspace;
    Autosave* m_autosave;
    QByteArray m_firstLayout;
};

} // namespace sightline
