#pragma once

#include "core/scene/scene.h"
#include "core/scene/shapes.h"

namespace sightline::test {

/// A scene of these boxes, whose ids count from 1.
inline Scene sceneOfBlocks(const std::vector<Box>& blocks) {
    Scene scene;
    for (const Box& block : blocks)
        scene.nodes.add(shapeNode({.size = block.size()}, {block.center().x, block.min.y, block.center().z}));
    return scene;
}

} // namespace sightline::test
