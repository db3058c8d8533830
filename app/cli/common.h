#pragma once

#include "core/io/open.h"
#include "core/support/ticker.h"

#include <optional>

namespace sightline {

/// To standard error.
void printWarnings(const Warnings& warnings);

/// Progress that shows on standard error while it lives, if that is a terminal. Ctrl+C cancels it, so that the work
/// unwinds and leaves no partial output.
class TerminalProgress : public Progress {
public:
    explicit TerminalProgress(std::string title);
    ~TerminalProgress();

private:
    std::optional<Ticker> m_display;
};

/// Opens FILE and prints its warnings. With `cameras`, that file's presets and paths replace the scene's own.
Opened openInput(const std::string& file, const std::string& cameras = {}, CameraHints hints = {});

/// As openInput, but a scene that lacks one of its models is an Error: what is made of it would be wrong.
Opened openWholeInput(const std::string& file, const std::string& cameras, const CameraHints& hints = {});

/// The flags of `sightline cameras` that give it.
std::string flagsFor(MissingCameraHint::Need need);

/// Throws an Error that lists the presets there are.
const Preset& presetNamed(const CameraSet& cameras, const std::string& name);

} // namespace sightline
