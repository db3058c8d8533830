#pragma once

#include "core/io/cameras/camera_places.h"
#include "core/io/open.h"

#include <QString>

#include <functional>

namespace sightline {

/// What a Session needs from whoever runs it: a window, a terminal or a script. The defaults suit a script.
struct SessionHost {
    /// The end of a command, on the session's own thread.
    using Finish = std::function<void()>;
    /// Its slow part, on any thread: it captures values, such as a copy of the scene.
    using Work = std::function<Finish(Progress&)>;

    /// Does the work and then what that returns, now or in the background. If it names a series, earlier work of
    /// that series is outdated, and may be dropped.
    std::function<void(const QString& title, Work, const QString& series)> run = [](const QString&, const Work& work,
                                                                                    const QString&) {
        Progress progress;
        work(progress)();
    };
    std::function<void(const QString&)> note = [](const QString&) {};
    std::function<void(const Warnings&)> warn = [](const Warnings&) {};
    /// Whether unsaved work may be replaced.
    std::function<bool()> mayDiscard = [] { return true; };
    /// Whether cameras that another program wrote may be replaced.
    std::function<bool(const ForeignOutput&)> mayReplace = [](const ForeignOutput& foreign) -> bool { throw foreign; };
    /// The hints with what is missing filled in, or none to give up.
    std::function<std::optional<CameraHints>(const MissingCameraHint&, const CameraHints&)> askForHint =
        [](const MissingCameraHint& missing, const CameraHints&) -> std::optional<CameraHints> { throw missing; };
    /// Another scene is open, best seen from this view if there is one.
    std::function<void(const std::optional<Preset>& view)> opened = [](const std::optional<Preset>&) {};
    /// Those of a scene that starts as a bare model.
    RenderSettings newRenderSettings;
};

} // namespace sightline
