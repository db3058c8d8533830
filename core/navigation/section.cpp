#include "core/navigation/section.h"

#include <algorithm>
#include <cmath>

namespace sightline {
namespace {

/// Going up from `start`, the first upper side that has room to stand on it.
std::optional<double> lowestFloorAbove(const Picker& picker, const glm::dvec3& start, const glm::dvec3& up) {
    constexpr double headroom = 1.8;
    auto hit = picker.cast({start, up});
    for (int layer = 0; hit && layer < 6; ++layer) {
        const auto next = picker.cast({hit->point + up * 1e-3, up});
        if (hit->back && (!next || next->distance > headroom))
            return glm::dot(hit->point, up);
        hit = next;
    }
    return std::nullopt;
}

/// The height of the floor under an eye that is in the scene, else the median height of the scene's lowest floors.
std::optional<double> floorLevel(const Picker& picker, const std::optional<glm::dvec3>& eye) {
    const Box& scene = picker.renderScene()->bounds;
    const glm::dvec3 up = picker.renderScene()->up;
    if (scene.empty())
        return std::nullopt;
    if (eye && glm::clamp(*eye, scene.min, scene.max) == *eye)
        if (const auto hit = picker.cast({*eye, -up}))
            return glm::dot(hit->point, up);

    constexpr int columnsEachWay = 5;
    const glm::dmat3 upright = upRotation(up);
    const Box plan = scene.transformed(glm::transpose(upright));
    std::vector<double> levels;
    for (int x = 1; x <= columnsEachWay; ++x) {
        for (int z = 1; z <= columnsEachWay; ++z) {
            const glm::dvec3 foot = plan.min + plan.size() * glm::dvec3(x, 0, z) / (columnsEachWay + 1.0);
            if (const auto level = lowestFloorAbove(picker, upright * foot - up, up))
                levels.push_back(*level);
        }
    }
    std::ranges::sort(levels);
    return levels.empty() ? std::nullopt : std::optional(levels[(levels.size() - 1) / 2]);
}

} // namespace

double defaultSection(const Camera& camera, const Box& robustBounds, const Picker& picker,
                      const std::optional<glm::dvec3>& eye) {
    constexpr double storey = 2.2;
    constexpr double planHeight = 1.2;
    const glm::dvec2 range = sectionRange(camera, robustBounds);
    const auto* flat = std::get_if<Ortho2d>(&camera.rig);
    if (!flat || flat->plane != Plane::Top || range.y - storey <= range.x)
        return (range.x + range.y) / 2;
    const double floor = std::clamp(floorLevel(picker, eye).value_or(0), range.x, range.y - storey);
    return std::round((floor + planHeight) * 100) / 100;
}

glm::dvec2 sectionRange(const Camera& camera, const Box& scene) {
    if (scene.empty())
        return {-1, 1};
    const glm::dvec3 back = -camera.pose().front();
    return glm::dot(scene.center(), back) + glm::dvec2(-0.5, 0.5) * glm::dot(scene.size(), glm::abs(back));
}

} // namespace sightline
