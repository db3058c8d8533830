#pragma once

#include "core/scene/render_scene.h"
#include "core/scene/scene.h"

#include <functional>

namespace sightline {

/// A turn or a stretch about a pivot, or a shift. All in the world.
struct Motion {
    glm::dvec3 pivot{0};
    glm::dvec3 shift{0};
    glm::dmat3 turn{1};
    glm::dmat3 stretch{1};

    /// How far it takes a point.
    glm::dvec3 displacementOf(const glm::dvec3& point) const {
        return shift + (turn * stretch - glm::dmat3(1)) * (point - pivot);
    }
};

/// What can be moved of a selection, as it stood at one moment.
struct Movables {
    struct Item {
        NodeId node = 0; ///< One of these two is set.
        PresetId preset = 0;
        glm::dvec3 pivot{0}; ///< A node's origin, or its middle where that is far from all that it shows.
    };

    std::vector<Item> items;
    glm::dvec3 pivot{0};     ///< The mean of the items' own.
    glm::dmat3 localAxes{1}; ///< Those of the last item.

    /// Leaves out what is locked, and what moves with a parent.
    static Movables of(const Scene& scene, const RenderScene& renderScene, std::span<const NodeId> nodes,
                       std::span<const PresetId> presets);

    /// `scene` is as at that moment. Nothing is sheared: a stretch at an angle scales along an item's own axes.
    void apply(Scene& scene, const Motion& motion) const;
    /// With a motion for each item, by its index.
    void apply(Scene& scene, const std::function<Motion(size_t)>& motionOf) const;
};

} // namespace sightline
