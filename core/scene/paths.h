#pragma once

#include "core/camera/path.h"
#include "core/scene/scene.h"

namespace sightline {

inline constexpr double defaultFps = 30;
inline constexpr size_t mostFrames = 1'000'000;

/// Throws an Error that lists the paths there are.
const CameraPath& pathNamed(const CameraSet& cameras, const std::string& name);

/// The flight through the path's presets as they are now. Throws Error if it has no keys.
Flight flightOf(const CameraSet& cameras, const CameraPath& path);

/// The path as presets named "0001", "0002"... with ids from 1 and times 1 / fps apart: from end to end, or for a
/// loop up to the frame before the first comes again. Each hides what the key before it hides. Throws Error.
std::vector<Preset> framesOf(const CameraSet& cameras, const CameraPath& path, double fps = defaultFps);

/// Presets named `prefix` and a number from 1, with zeros in front so that the names sort.
std::vector<Preset> numberedPresets(const std::string& prefix, const std::vector<Camera>& cameras, size_t leastDigits);

/// `wanted` if no path has that name, else with the first free number after it.
std::string unusedPathName(const CameraSet& cameras, const std::string& wanted);

/// Adds a path through the presets, last in the list. If they all have rising times, it keeps to those.
void addPath(CameraSet& cameras, const std::string& name, std::span<const PresetId> presets);

/// Adds a ring of views as presets, and a loop through them that takes `seconds`.
void addTurntable(CameraSet& cameras, const std::vector<Camera>& ring, double seconds);

} // namespace sightline
