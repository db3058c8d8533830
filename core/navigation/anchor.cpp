#include "core/navigation/anchor.h"

#include <algorithm>

namespace sightline {

std::optional<glm::dvec3> surfaceUnder(const Picker& picker, const View& view, const glm::dvec2& pixel,
                                       std::optional<double> section) {
    constexpr std::array<glm::dvec2, 9> offsets{
        {{0, 0}, {0, 6}, {6, 0}, {-6, 0}, {0, -6}, {4, 4}, {-4, 4}, {4, -4}, {-4, -4}}};
    for (const glm::dvec2& offset : offsets)
        if (const auto hit = picker.pick(view, pixel + offset, section))
            return view.unproject(view.undistort(pixel), view.depthOf(hit->point));
    return std::nullopt;
}

double depthOfInterest(const Camera& camera, const Box& scene) {
    if (const auto* orbit = std::get_if<Orbit>(&camera.rig))
        return orbit->distance();
    const Pose pose = camera.pose();
    const double middle = scene.empty() ? 0 : glm::dot(scene.center() - pose.position, pose.front());
    if (camera.mode() == Mode::Ortho2d)
        return middle;
    return scene.diagonal() > 0 ? std::max(middle, scene.diagonal() / 4) : Orbit{}.distance();
}

double sceneScale(const Box& scene) {
    const double size = scene.diagonal();
    return size > 0 ? size / std::clamp(size, 3.0, 150.0) : 1;
}

double defaultSection(const Camera& camera, const Box& scene) {
    constexpr double storey = 2.2;
    constexpr double planHeight = 1.2;
    const glm::dvec2 range = sectionRange(camera, scene);
    const auto* flat = std::get_if<Ortho2d>(&camera.rig);
    if (flat && flat->plane == Plane::Top && range.y - range.x > storey)
        return std::clamp(0.0, range.x, range.y - storey) + planHeight;
    return (range.x + range.y) / 2;
}

glm::dvec2 sectionRange(const Camera& camera, const Box& scene) {
    if (scene.empty())
        return {-1, 1};
    const glm::dvec3 back = -camera.pose().front();
    return glm::dot(scene.center(), back) + glm::dvec2(-0.5, 0.5) * glm::dot(scene.size(), glm::abs(back));
}

} // namespace sightline
