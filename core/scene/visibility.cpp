#include "core/scene/visibility.h"

#include "core/scene/hierarchy.h"
#include "core/scene/scene.h"

namespace sightline {

Scene asShown(Scene scene, const Visibility& visibility) {
    const NodeTable nodes = scene.nodes;
    if (visibility.hidden) {
        const std::vector<bool> hidden = flagsOf(nodes, *visibility.hidden);
        nodes.forEach([&](const Node& node) {
            if (node.hidden != hidden[node.id])
                scene.nodes.edit(node.id).hidden = hidden[node.id];
        });
    }
    if (!visibility.isolated.empty()) {
        const std::vector<bool> drawn = flagsOf(nodes, Hierarchy(nodes).withDescendants(visibility.isolated));
        nodes.forEach([&](const Node& node) {
            if (!drawn[node.id])
                scene.nodes.edit(node.id).parts.clear();
        });
    }
    return scene;
}

} // namespace sightline
