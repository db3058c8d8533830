#include "app/cli/common.h"

#include "core/io/inputs.h"
#include "core/scene/origin.h"
#include "core/support/text.h"

#include <csignal>
#include <cstdio>
#include <ctime>
#include <iostream>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace sightline {
namespace {

std::atomic<Progress*> interruptible = nullptr;
std::atomic<std::time_t> firstInterrupt = 0;

/// A signal cancels, and another one some seconds later ends the program. Sooner, it may be an echo: `timeout` sends
/// two.
void onInterrupt(int signal) {
    if (firstInterrupt == 0)
        firstInterrupt = std::time(nullptr);
    if (Progress* progress = interruptible.load(); progress && std::time(nullptr) - firstInterrupt < 3) {
        progress->cancel();
    } else {
        std::signal(signal, SIG_DFL);
        std::raise(signal);
    }
}

void cancelOn(int signal) {
    if (std::signal(signal, onInterrupt) == SIG_IGN) // As under nohup.
        std::signal(signal, SIG_IGN);
}

} // namespace

void printWarnings(const Warnings& warnings) {
    for (const std::string& warning : warnings)
        std::cerr << "warning: " << warning << '\n';
}

TerminalProgress::TerminalProgress(std::string title) {
    interruptible = this;
    cancelOn(SIGINT);
    cancelOn(SIGTERM);
#ifdef SIGHUP
    cancelOn(SIGHUP);
#endif
    if (isatty(fileno(stderr)) == 0)
        return;
    m_display.emplace(std::chrono::milliseconds(250), [this, title = std::move(title)] {
        std::cerr << '\r' << title << ' ' << static_cast<int>(100 * fraction()) << "%\033[K";
    });
}

TerminalProgress::~TerminalProgress() {
    interruptible = nullptr;
    if (!m_display)
        return;
    m_display.reset();
    std::cerr << "\r\033[K";
}

Opened openInput(const std::string& file, const std::string& cameras, CameraHints hints) {
    hints.transformAdvice = "use `sightline cameras convert` with --undo-transform or --apply-transform";
    Opened opened = [&] {
        TerminalProgress progress("Opening");
        return openFile(toPath(file), progress, hints);
    }();
    if (!cameras.empty()) {
        const Scene given = readCameras(toPath(cameras), hints, opened.warnings);
        opened.scene.files.add(inputsOf(opened.scene)); // The photos of its own cameras stay safe.
        opened.scene.files.add(given.files.paths());
        opened.scene.cameras = {};
        opened.scene.cameras.merge(given.cameras, opened.scene.up);
    }
    printWarnings(opened.warnings);
    return opened;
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

std::string flagsFor(MissingCameraHint::Need need) {
    return need == MissingCameraHint::Need::Size ? "--size WxH" : "--fov DEGREES or --intrinsics FILE";
}

const Preset& presetNamed(const CameraSet& cameras, const std::string& name) {
    if (const Preset* preset = cameras.find(name))
        return *preset;
    constexpr size_t mostListed = 100;
    const std::vector<Preset>& presets = cameras.presets();
    std::string known;
    for (size_t i = 0; i < std::min(presets.size(), mostListed); ++i)
        known += (i == 0 ? "" : ", ") + inQuotes(presets[i].name);
    if (presets.size() > mostListed)
        known += " and " + std::to_string(presets.size() - mostListed) + " more";
    throw Error("there is no preset " + inQuotes(name) + (known.empty() ? ", nor any other" : "; there are " + known));
}

} // namespace sightline
