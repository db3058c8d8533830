#pragma once

#include "core/scene/node.h"

namespace sightline {

struct Scene;

/// What one view shows of a scene. It is no part of the scene, and so is never undone.
struct Visibility {
    std::optional<std::vector<NodeId>> hidden; ///< As in Preset: exactly these nodes. None: as the scene has it.
    /// If there are any, only these nodes and their descendants are drawn. All lights still shine.
    std::vector<NodeId> isolated;
};

/// The scene with the view's choices written into its nodes.
Scene asShown(Scene scene, const Visibility& visibility);

} // namespace sightline
