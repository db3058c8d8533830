#include "app/cli/common.h"

#include "core/render/studio.h"
#include "core/scene/origin.h"
#include "core/support/text.h"

#include <CLI/CLI.hpp>
#include <QRegularExpression>

#include <condition_variable>
#include <csignal>
#include <cstdio>
#include <iostream>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace sightline {
namespace {

std::atomic<Progress*> interruptible = nullptr;

/// The first signal cancels; a second one ends the program.
void onInterrupt(int signal) {
    std::signal(signal, SIG_DFL);
    if (Progress* progress = interruptible.load())
        progress->cancel();
    else
        std::raise(signal);
}

void showUntilStopped(const std::stop_token& stop, const Progress& progress, const std::string& title) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any sleeper;
    while (!sleeper.wait_for(lock, stop, std::chrono::milliseconds(250), [&] { return stop.stop_requested(); }))
        std::cerr << '\r' << title << ' ' << static_cast<int>(100 * progress.fraction()) << "%\033[K";
    std::cerr << "\r\033[K";
}

} // namespace

CLI::Option* addSizeOption(CLI::App& command, std::optional<glm::ivec2>& size, const std::string& help) {
    const auto parse = [&size](const std::string& text) {
        const auto match = QRegularExpression(R"(^\s*(\d+)\s*[xX×]\s*(\d+)\s*$)").match(QString::fromStdString(text));
        size = glm::ivec2(match.captured(1).toInt(), match.captured(2).toInt());
        if (std::min(size->x, size->y) < 1 || std::max(size->x, size->y) > largestPictureSide)
            throw CLI::ValidationError("--size", "expected WxH, such as 1920x1080, each from 1 to " +
                                                     std::to_string(largestPictureSide) + "; found " + inQuotes(text));
    };
    return command.add_option_function<std::string>("--size", parse, help)->type_name("WxH");
}

void printWarnings(const Warnings& warnings) {
    for (const std::string& warning : warnings)
        std::cerr << "warning: " << warning << '\n';
}

TerminalProgress::TerminalProgress(std::string title) {
    interruptible = this;
    std::signal(SIGINT, onInterrupt);
    std::signal(SIGTERM, onInterrupt);
    if (isatty(fileno(stderr)) != 0)
        m_watcher = std::jthread(showUntilStopped, std::cref<Progress>(*this), std::move(title));
}

TerminalProgress::~TerminalProgress() {
    interruptible = nullptr;
}

Opened openInput(const std::string& file, const std::string& cameras, const CameraHints& hints) try {
    Opened opened = [&] {
        TerminalProgress progress("Opening");
        return openFile(toPath(file), progress, hints);
    }();
    if (!cameras.empty()) {
        opened.scene.cameras = {};
        opened.scene.cameras.merge(readCameras(toPath(cameras), hints, opened.warnings).cameras, opened.scene.up);
    }
    printWarnings(opened.warnings);
    return opened;
} catch (const MissingCameraHint& missing) {
    if (missing.need == MissingCameraHint::Need::Size)
        throw;
    throw Error(missing.source, "",
                missing.lack + "; first give them one with `sightline cameras convert` and --fov or --intrinsics");
}

Opened openWholeInput(const std::string& file, const std::string& cameras, const CameraHints& hints) {
    Opened opened = openInput(file, cameras, hints);
    opened.scene.nodes.forEach([&](const Node& node) {
        if (isPlaceholder(node))
            throw Error(opened.path, "",
                        "its model " + toUtf8(node.origin->model->path) +
                            " could not be read; put it back, or locate or delete it in the editor");
    });
    return opened;
}

} // namespace sightline
