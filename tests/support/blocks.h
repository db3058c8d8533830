#pragma once

#include "core/geometry/picker.h"
#include "core/scene/scene.h"
#include "core/scene/shapes.h"

namespace sightline::test {

/// A box that stands on `base`.
inline NodeId addBlock(Scene& scene, const glm::dvec3& base, const glm::dvec3& size = glm::dvec3(1),
                       NodeId parent = 0) {
    Node node = shapeNode({Shape::Kind::Box, size}, base);
    node.parent = parent;
    node.name = "Block";
    return scene.nodes.add(node);
}

/// A scene of these boxes, whose ids count from 1.
inline Scene sceneOfBlocks(const std::vector<Box>& blocks) {
    Scene scene;
    for (const Box& block : blocks)
        addBlock(scene, {block.center().x, block.min.y, block.center().z}, block.size());
    return scene;
}

inline NodeId addElements(Scene& scene, GeometryKind kind, std::vector<glm::vec3> positions,
                          const glm::dvec3& origin = glm::dvec3(0)) {
    Geometry geometry{.kind = kind, .origin = origin, .positions = std::move(positions)};
    geometry.updateBounds();
    return scene.nodes.add({.name = "Elements", .parts = {{std::make_shared<const Geometry>(std::move(geometry))}}});
}

struct ScenePicker : Picker {
    explicit ScenePicker(const Scene& scene) {
        setRenderScene(flatten(scene));
        while (!catchUp()) {
        }
    }
};

} // namespace sightline::test
