#include "surround.h"

#include "core/support/error.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace sightline {
namespace {

Camera surroundingView(const Box& subject, const glm::dvec3& worldUp, double aspect, const Angles& angles) {
    if (subject.empty())
        throw Error("there is nothing to place cameras round");
    Camera camera{.worldUp = worldUp};
    const double narrowest = glm::radians(std::min(camera.lens.fov, camera.lens.horizontalFov(aspect)));
    const double radius = subject.diagonal() > 0 ? subject.diagonal() / 2 : 1;
    camera.rig = Orbit::around(subject.center(), radius / std::sin(narrowest / 2), angles, worldUp);
    return camera;
}

} // namespace

std::vector<Camera> ringViews(const Box& subject, const glm::dvec3& worldUp, double aspect, int count, double elevation,
                              double heading) {
    std::vector<Camera> views;
    views.reserve(count);
    for (int i = 0; i < count; ++i)
        views.push_back(
            surroundingView(subject, worldUp, aspect, {wrapDegrees(heading + 360.0 * i / count), -elevation}));
    return views;
}

std::vector<Camera> domeViews(const Box& subject, const glm::dvec3& worldUp, double aspect, int count) {
    constexpr double goldenAngle = 360 * (2 - std::numbers::phi);
    std::vector<Camera> views;
    views.reserve(count);
    for (int i = 0; i < count; ++i) {
        const double elevation = glm::degrees(std::asin((i + 0.5) / count)); // Equal heights have equal areas.
        views.push_back(surroundingView(subject, worldUp, aspect, {wrapDegrees(goldenAngle * i), -elevation}));
    }
    return views;
}

} // namespace sightline
