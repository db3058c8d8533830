#pragma once

#include "core/geometry/movables.h"
#include "core/geometry/picker.h"

namespace sightline {

inline constexpr double standingEyeHeight = 1.7;

/// The solid bodies of what is being moved, for setting them down on the rest of the scene.
/// A camera's body is a person standing under it; a light's is a point.
class Bodies {
public:
    Bodies(const Scene& scene, RenderScenePtr renderScene, Movables movables);

    /// Takes everything that is not moved.
    InstanceFilter others() const;

    /// The shift that brings the pivot over a point of a surface, with the bodies just touching that.
    glm::dvec3 shiftOnto(const Hit& surface) const;

    /// For each item, the shift down to what is under it; with nothing there, to height zero.
    /// An item that is sunk into a floor comes up.
    std::vector<glm::dvec3> drops(const Picker& picker) const;

private:
    template <typename Visit>
    void forEachPoint(size_t item, size_t mostVertices, const Visit& visit) const;
    std::vector<glm::dvec3> underside(const Picker& picker, size_t item, const Box& extent) const;
    double dropOf(const Picker& picker, size_t item) const;

    RenderScenePtr m_renderScene;
    Movables m_movables;
    std::vector<uint32_t> m_itemOf;                    ///< By node id: one more than its item's index, or zero.
    std::vector<std::vector<const Instance*>> m_parts; ///< By item.
    size_t m_vertexCount = 0;
};

} // namespace sightline
