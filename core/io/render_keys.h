#pragma once

#include "core/scene/scene.h"
#include "core/support/error.h"

#include <nlohmann/json_fwd.hpp>

// The keys "render" and "environment", of a scene file and of a preset.
namespace sightline {

class JsonView;

/// `Owner` is Scene or Preset. What a key leaves out has its default, also in a preset.
template <typename Owner>
void readRenderKeys(const JsonView& json, Owner& owner, Warnings& warnings);
template <typename Owner>
void writeRenderKeys(nlohmann::ordered_json& json, const Owner& owner);

} // namespace sightline
