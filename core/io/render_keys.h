#pragma once

#include "core/scene/scene.h"
#include "core/support/error.h"

#include <nlohmann/json_fwd.hpp>

// The keys "render" and "environment", of a scene file and of a preset. Panoramas are named relative to `folder`.
namespace sightline {

class JsonView;

/// `Owner` is Scene or Preset. What a key leaves out has its default, also in a preset. A panorama gets only its path.
template <typename Owner>
void readRenderKeys(const JsonView& json, const std::filesystem::path& folder, Owner& owner, Warnings& warnings);
template <typename Owner>
void writeRenderKeys(nlohmann::ordered_json& json, const Owner& owner, const std::filesystem::path& folder);

/// Reads the panoramas of a scene, its presets and a further view, each file once. One that cannot be read gets a
/// warning and keeps its path.
void loadPanoramas(Scene& scene, Warnings& warnings, Preset* view = nullptr);

} // namespace sightline
