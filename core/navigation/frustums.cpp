#include "core/navigation/frustums.h"

#include "core/geometry/closest.h"

#include <algorithm>
#include <cmath>

namespace sightline {

double frustumLength(std::span<const Preset> presets, const Box& scene) {
    Box eyes;
    for (const Preset& preset : presets)
        eyes.add(preset.camera.pose().position);
    const double span = std::clamp(eyes.diagonal(), scene.diagonal(), 4 * scene.diagonal());
    double length = span > 0 ? 0.025 * span : 1;
    if (presets.size() >= 8 && eyes.diagonal() > 0)
        length = std::min(length, 0.2 * eyes.diagonal() / std::sqrt(presets.size()));
    return length;
}

std::array<glm::dvec3, 20> frustumLines(const Camera& camera, double length) {
    View view = viewOf(camera, camera.size.value_or(defaultPictureSize));
    if (view.orthographic)
        view.focal *= view.size.y / view.focal.y / (0.6 * length);
    const double depth = view.orthographic ? length / 2 : length / std::max(1.0, camera.lens.spread());
    std::array<glm::dvec3, 20> ends{};
    size_t filled = 0;
    const auto line = [&](const glm::dvec2& from, double fromDepth, const glm::dvec2& to) {
        ends[filled++] = view.unproject(from * view.size, fromDepth);
        ends[filled++] = view.unproject(to * view.size, depth);
    };
    const std::array<glm::dvec2, 4> corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
    for (size_t i = 0; i < corners.size(); ++i) {
        line(corners[i], 0, corners[i]);
        line(corners[i], depth, corners[(i + 1) % corners.size()]);
    }
    line({0.3, 0}, depth, {0.5, -0.3});
    line({0.7, 0}, depth, {0.5, -0.3});
    return ends;
}

bool frustumCrowds(const Projection& view, const glm::dvec3& eye, double length) {
    return glm::distance(eye, view.pose.position) < (view.orthographic ? 1e-6 : 2) * length;
}

std::optional<double> frustumDepthAt(const Projection& view, const glm::dvec2& pixel, const Camera& camera,
                                     double length) {
    constexpr double reach = 4;
    if (frustumCrowds(view, camera.pose().position, length))
        return std::nullopt;
    const auto ends = frustumLines(camera, length);
    for (size_t i = 0; i < ends.size(); i += 2) {
        const auto from = view.pixelOf(ends[i]);
        const auto to = view.pixelOf(ends[i + 1]);
        if (!from || !to)
            continue;
        const double along = closestAlong(*from - pixel, *to - pixel);
        if (glm::distance(glm::mix(*from, *to, along), pixel) <= reach)
            return std::lerp(view.depthOf(ends[i]), view.depthOf(ends[i + 1]), along);
    }
    return std::nullopt;
}

} // namespace sightline
