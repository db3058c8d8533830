#include "core/navigation/robust_bounds.h"

#include <algorithm>

namespace sightline {
namespace {

/// Round the middle nine tenths of the points along each axis, with a quarter of its diagonal to spare on every side.
Box fenceRound(std::vector<glm::dvec3> points) {
    const auto tail = std::ssize(points) / 20;
    Box middle;
    for (glm::length_t axis = 0; axis < 3; ++axis) {
        const auto quantile = [&](auto place) {
            std::ranges::nth_element(points, place, {}, [axis](const glm::dvec3& point) { return point[axis]; });
            return (*place)[axis];
        };
        middle.min[axis] = quantile(points.begin() + tail);
        middle.max[axis] = quantile(points.end() - 1 - tail);
    }
    const double spare = middle.diagonal() / 4;
    return {middle.min - spare, middle.max + spare};
}

/// Of a sample of points, whose whole fills `whole`.
Box withoutStrays(const std::vector<glm::dvec3>& sample, const Box& whole) {
    if (sample.empty())
        return whole;
    const Box fence = fenceRound(sample);
    const auto inside = [&](const glm::dvec3& point) { return glm::clamp(point, fence.min, fence.max) == point; };
    if (fence.diagonal() == 0 || (inside(whole.min) && inside(whole.max)))
        return whole;
    Box box;
    for (const glm::dvec3& point : sample)
        if (inside(point))
            box.add(point);
    return box;
}

Box robustBoundsOfClouds(const std::vector<const Instance*>& clouds) {
    const size_t samplesEach = 1 + 4096 / std::max<size_t>(clouds.size(), 1);
    Box box;
    for (const Instance* cloud : clouds) {
        const Geometry& geometry = *cloud->geometry;
        std::vector<glm::dvec3> sample;
        for (size_t i = 0; i < geometry.cornerCount(); i += 1 + geometry.cornerCount() / samplesEach) {
            const glm::dvec3 local = geometry.origin + glm::dvec3(geometry.positions[geometry.vertexAt(i)]);
            sample.emplace_back(cloud->world * glm::dvec4(local, 1));
        }
        box.add(withoutStrays(sample, cloud->bounds));
    }
    return box;
}

} // namespace

Box robustBoundsOf(const RenderScene& renderScene, std::span<const Preset> presets) {
    Box box;
    std::vector<const Instance*> clouds;
    for (const Instance& instance : renderScene.instances) {
        if (instance.geometry->cornersPerElement() == 1)
            clouds.push_back(&instance);
        else
            box.add(instance.bounds);
    }
    box.add(robustBoundsOfClouds(clouds));

    std::vector<glm::dvec3> eyes;
    Box allEyes;
    for (const Preset& preset : presets) {
        // A view saved in the editor remembers what is hidden; a calibrated camera from elsewhere only has a size.
        const bool reconstructed =
            clouds.size() == renderScene.instances.size() && preset.camera.size && !preset.hidden;
        if (renderScene.instances.empty() || !preset.photo.empty() || reconstructed)
            allEyes.add(eyes.emplace_back(preset.camera.pose().position));
    }
    box.add(withoutStrays(eyes, allEyes));
    return box;
}

} // namespace sightline
