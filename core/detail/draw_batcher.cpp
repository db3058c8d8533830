#include "core/detail/draw_batcher.h"

#include "core/detail/frustum.h"

#include <algorithm>

namespace sightline {

std::vector<Sighting> sightingsOf(const Stage& stage, const View& view) {
    constexpr double widestMark = 64; // Pixels that a point or a line may reach beyond its place.
    const Frustum tight(view);
    const Frustum wide(view, widestMark);
    std::vector<Sighting> sightings;
    for (const Instance& instance : stage.instances) {
        const Geometry& geometry = *instance.geometry;
        const Frustum& frustum = geometry.topology == Topology::Triangles ? tight : wide;
        if (frustum.touches(instance.bounds) && geometry.cornerCount() > 0)
            sightings.push_back({&instance, view.depthOf(instance.bounds.center())});
    }
    std::ranges::sort(sightings, {}, [](const Sighting& each) { return std::pair(each.depth, each.instance); });
    return sightings;
}

bool isMirrored(const Instance& instance) {
    return glm::determinant(glm::dmat3(instance.world)) < 0;
}

void DrawBatcher::add(const Instance& instance, const std::shared_ptr<const Geometry>& geometry, CornerRange range) {
    const Material* material = instance.material.get();
    if (material->alphaMode != AlphaMode::Blend) {
        const auto [place, isNew] =
            m_places.try_emplace({geometry.get(), range.first, material, isMirrored(instance)}, m_opaque.size());
        if (!isNew) {
            m_opaque[place->second].instances.push_back(&instance);
            return;
        }
    }
    add({geometry, material, {range}, {&instance}});
}

void DrawBatcher::addWhole(const Instance& instance) {
    add(instance, instance.geometry, {0, static_cast<uint32_t>(instance.geometry->cornerCount())});
}

void DrawBatcher::add(Draw draw) {
    (draw.material->alphaMode == AlphaMode::Blend ? m_blended : m_opaque).push_back(std::move(draw));
}

DrawList DrawBatcher::finish() && {
    m_opaque.insert(m_opaque.end(), std::move_iterator(m_blended.rbegin()), std::move_iterator(m_blended.rend()));
    return std::move(m_opaque);
}

} // namespace sightline
