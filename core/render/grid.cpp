#include "core/render/grid.h"

#include <algorithm>
#include <optional>

namespace sightline {
namespace {

constexpr double smallestCellPixels = 9;

/// The axis of eye space that an orthographic view looks along, if any.
std::optional<int> facedAxis(const Eye& eye) {
    for (int axis = 0; axis < 3; ++axis)
        if (eye.view.orthographic && std::abs(eye.direction(eye.view.pose.front())[axis]) > 0.99999)
            return axis;
    return std::nullopt;
}

/// Red, green or blue, by the axis of the world that is nearest to this axis of eye space.
glm::vec3 gridAxisColor(const Eye& eye, int axis) {
    const glm::dvec3 along = glm::abs(glm::transpose(eye.turn)[axis]);
    if (along.x >= along.y && along.x >= along.z)
        return {0.88F, 0.33F, 0.35F};
    return along.y >= along.z ? glm::vec3(0.47F, 0.75F, 0.27F) : glm::vec3(0.29F, 0.55F, 0.94F);
}

/// How far away the part of the ground is that the user is looking at.
double gridDistance(const Eye& eye, const glm::dvec3& front, const Box& bounds) {
    const glm::dvec3 position = eye.view.pose.position;
    const double toGround = std::abs(eye.direction(position).y) / std::max(std::abs(front.y), 0.3);
    const double toScene = bounds.empty() ? 0 : glm::distance(position, glm::clamp(position, bounds.min, bounds.max));
    return std::max({toGround, 0.8 * toScene, 1e-9});
}

} // namespace

void drawGrid(Programs& programs, const Eye& eye, const glm::dvec3& cameraFront, const Box& sceneBounds,
              float pixelRatio) {
    const View& view = eye.view;
    const std::optional<int> faced = facedAxis(eye);
    const int normal = faced.value_or(1);
    const int u = (normal + 1) % 3;
    const int v = (normal + 2) % 3;
    const auto inPlane = [&](const glm::dvec3& point) { return glm::dvec2(point[u], point[v]); };
    const glm::dvec3 position = eye.direction(view.pose.position);
    const glm::dvec3 front = eye.direction(cameraFront);
    const double height = position[normal];
    if (std::abs(view.orthographic ? front[normal] : height) < 1e-9)
        return; // Seen edge on.

    const double distance = view.orthographic ? -height / front[normal] : gridDistance(eye, front, sceneBounds);
    const double pixel = view.metresPerPixel(distance);
    const double level = std::log10(smallestCellPixels * pixelRatio * pixel);
    const double cell = std::pow(10, std::ceil(level));
    const double radius = view.orthographic ? 2 * pixel * glm::length(view.size) : 5 * distance;
    const glm::dvec2 ahead = inPlane(front * distance);

    // For depth, the plane is a little further away than it is drawn, so that a floor at its height hides it.
    std::array<glm::vec4, 4> corners{};
    for (int corner = 0; corner < 4; ++corner) {
        const glm::dvec3 ray = eye.point(view.unproject(view.size * glm::dvec2(corner & 1, corner < 2), 1));
        if (view.orthographic) {
            const glm::dvec3 hit = ray - front * ((height + ray[normal]) / front[normal]);
            const glm::dvec3 behind = hit + front * (pixel / std::abs(front[normal]));
            corners[corner] = {(inPlane(hit) - ahead) / cell, 1, faced ? -1 : (eye.toClip * glm::dvec4(behind, 1)).z};
        } else {
            const double nearness = -ray[normal] / height; // 1 / depth
            corners[corner] = {(inPlane(ray) - ahead * nearness) * distance / cell, nearness * distance,
                               (eye.toClip * glm::dvec4(ray, nearness * 0.997)).z};
        }
    }

    const glm::dvec2 centre = (inPlane(position) + ahead) / cell;
    const glm::dvec2 crossing = 10.0 * glm::round(centre / 10.0);
    const Program& program = programs.use("grid");
    program.set("corners", corners);
    program.set("centre", glm::vec2(centre - crossing));
    program.set("axes", glm::vec2(-crossing));
    program.set("colorU", gridAxisColor(eye, u));
    program.set("colorV", gridAxisColor(eye, v));
    program.set("lineWidth", pixelRatio);
    program.set("minorWeight", static_cast<float>(0.2 * (std::ceil(level) - level)));
    program.set("fadeScale", faced ? 0 : static_cast<float>(cell * cell / (radius * radius)));
    GlSwitches{.depthTest = true, .depthClamp = true, .blend = true}.apply();
    glEnable(GL_CLIP_DISTANCE0);
    programs.drawQuad();
    glDisable(GL_CLIP_DISTANCE0);
}

} // namespace sightline
