#pragma once

#include "core/io/scene_nodes.h"

// The "parent", "frame" and "original" of a scene file's presets.
namespace sightline {

inline constexpr std::array<std::string_view, 3> mountKeys{"parent", "frame", "original"};

/// Takes each preset that hangs on a node back to where it was placed, which is what the file holds.
void returnToPlacings(Scene& scene);

/// `presets` is the list that was written of such a scene.
void writeMountKeys(Json& presets, const Scene& scene);

/// For a scene whose nodes and presets are read. Hangs the presets, renews those that a model brought, and carries
/// them to where their nodes are.
void readMountKeys(const JsonView& json, Scene& scene, Warnings& warnings);

/// Version 1 has no such keys: a preset that stands where a model has a camera joins a camera group on that model.
void hangOnModels(Scene& scene);

} // namespace sightline
