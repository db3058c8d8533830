#include "core/scene/assets.h"

#include <algorithm>

namespace sightline {

void addAssets(Assets& assets, const RenderScene& renderScene) {
    const auto add = [&](const Part& part) {
        assets.insert(part.geometry.get());
        forEachMap(*part.material, [&](const Texture& map) {
            if (map.image)
                assets.insert(map.image.get());
        });
    };
    for (const Instance& instance : renderScene.instances)
        add(instance);
    renderScene.nodes.forEach([&](const Node& node) { std::ranges::for_each(node.parts, add); });
}

} // namespace sightline
