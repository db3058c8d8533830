#pragma once

#include "core/document/transaction.h"
#include "core/scene/paths.h"
#include "ui/shell/editor.h"
#include "ui/widgets/number_field.h"

#include <QElapsedTimer>
#include <QTimer>

namespace sightline {

/// The path that the timeline shows, with its playhead and selected key. It is a child of the window.
class PathPlayer : public QObject {
    Q_OBJECT
public:
    explicit PathPlayer(const Editor& editor);

    const CameraSet& cameras() const;
    /// Null if the scene has none.
    const CameraPath* path() const;
    size_t index() const { return m_index; }
    void choose(size_t index);
    /// Null without a path that has keys.
    const Flight* flight() const;

    /// An index into the path's keys, if it has any.
    size_t key() const { return m_key; }
    void selectKey(size_t key);

    double time() const { return m_time; }
    /// Moves the playhead, and the viewpoint with it.
    void seek(double seconds);
    /// Whether the viewpoint is where the playhead put it.
    bool riding() const { return m_riding.has_value(); }
    bool playing() const { return m_ticker.isActive(); }
    /// Playing also stops at the end of a path that is no loop, and when the user moves the camera.
    void setPlaying(bool playing);

    /// Changes the path, if there is one, as one undo step.
    void edit(const QString& name, const std::function<void(CameraPath&)>& change, EditPhase phase = EditPhase::Done);
    /// The same for the selected key.
    void editKey(const QString& name, const std::function<void(PathKey&)>& change, EditPhase phase = EditPhase::Done);
    void removeKey();
    /// Swaps the selected key's preset with that of the key before (-1) or after (1). The timing stays.
    void shiftKey(int direction);

signals:
    /// The paths, their presets, or which path or key is chosen.
    void pathChanged();
    void playheadChanged();

private:
    void refresh();
    void tick();
    void noticeCamera();

    Editor m_editor;
    size_t& m_index = m_editor.viewOptions.timelinePath;
    size_t m_key = 0;
    double m_time = 0;
    mutable std::optional<Flight> m_flight;
    std::optional<Camera> m_riding;
    std::optional<std::vector<NodeId>> m_hidden; ///< Of the frame last shown.
    Transaction m_drag{m_editor.document};
    QTimer m_ticker;
    QElapsedTimer m_sinceTick;
};

} // namespace sightline
