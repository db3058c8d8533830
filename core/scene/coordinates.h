#pragma once

#include "core/scene/scene.h"

// A scene in other coordinates than its world's: those of one of the files that it was made from.
namespace sightline {

/// Moves everything, the up direction too, so that each camera sees what it saw. Lamps, apertures and the sky
/// are changed to match.
void transformWorld(Scene& scene, const glm::dmat4& transform);

/// The models, and the camera groups outside them: the nodes whose own space is that of a file.
std::vector<NodeId> filesOf(const NodeTable& nodes);

/// Those of filesOf whose coordinates differ from the world's.
std::vector<NodeId> movedFilesOf(const NodeTable& nodes);

/// Of one of filesOf: its name, or without one that of its model's file.
std::string coordinatesName(const Node& node);

/// Zero for "world", the scene's only model for "model", or else the one of filesOf with that name. Throws Error.
NodeId coordinatesNamed(const NodeTable& nodes, const std::string& name);

/// The scene with the node's own space as its world; for zero, as it is. `shots` are moved along. Throws Error.
Scene inCoordinatesOf(Scene scene, NodeId id, std::span<Preset> shots = {});

} // namespace sightline
