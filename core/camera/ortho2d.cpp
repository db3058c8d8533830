#include "ortho2d.h"

#include <algorithm>

namespace sightline {

Angles anglesOf(Plane plane) {
    constexpr std::array<Angles, 6> angles{{{0, 0}, {180, 0}, {90, 0}, {-90, 0}, {0, -90}, {0, 90}}};
    return angles[static_cast<size_t>(plane)];
}

Plane nearestPlane(const glm::dvec3& front, const glm::dvec3& worldUp) {
    return std::ranges::min({Plane::Front, Plane::Back, Plane::Right, Plane::Left, Plane::Top, Plane::Bottom}, {},
                            [&](Plane plane) { return glm::dot(front, rotationOf(anglesOf(plane), worldUp)[2]); });
}

Pose Ortho2d::pose(const glm::dvec3& worldUp) const {
    Angles angles = anglesOf(plane);
    angles.roll = rotation;
    return {center, rotationOf(angles, worldUp)};
}

Extents Ortho2d::extents(double aspect, const glm::dvec3& worldUp) const {
    const glm::dvec2 middle = glm::transpose(pose(worldUp).rotation) * center;
    const glm::dvec2 half = glm::dvec2(aspect, 1) * height / 2.0;
    return {middle.x - half.x, middle.x + half.x, middle.y - half.y, middle.y + half.y};
}

void Ortho2d::setExtents(const Extents& extents, const glm::dvec3& worldUp) {
    const glm::dvec2 middle = glm::transpose(pose(worldUp).rotation) * center;
    pan(*this, glm::dvec2(extents.left + extents.right, extents.bottom + extents.top) / 2.0 - middle, worldUp);
    height = extents.top - extents.bottom;
}

void pan(Ortho2d& camera, const glm::dvec2& metres, const glm::dvec3& worldUp) {
    camera.center += camera.pose(worldUp).rotation * glm::dvec3(metres, 0);
}

void zoom(Ortho2d& camera, double factor, const glm::dvec3& anchor, const glm::dvec3& worldUp) {
    const double height = std::clamp(camera.height * factor, 1e-6, 1e12);
    const glm::dvec2 toAnchor = glm::transpose(camera.pose(worldUp).rotation) * (anchor - camera.center);
    pan(camera, toAnchor * (1 - height / camera.height), worldUp);
    camera.height = height;
}

} // namespace sightline
