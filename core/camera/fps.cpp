#include "fps.h"

#include <algorithm>

namespace sightline {

Fps Fps::lookingAt(const glm::dvec3& eye, const glm::dvec3& point, const glm::dvec3& worldUp) {
    const Angles angles = anglesTowards(point - eye, worldUp);
    return {eye, angles.yaw, angles.pitch};
}

Pose Fps::pose(const glm::dvec3& worldUp) const {
    return {position, rotationOf({yaw, pitch, roll}, worldUp)};
}

void move(Fps& camera, const MoveIntent& intent, double seconds, const FpsControls& controls,
          const glm::dvec3& worldUp) {
    const Pose pose = camera.pose(worldUp);
    const glm::dvec3 up = controls.elevateAlongOwnUp ? pose.up() : worldUp;
    const glm::dvec3 direction = intent.forward * pose.front() + intent.right * pose.right() + intent.up * up;
    const double effort = std::min(1.0, glm::length(glm::dvec3(intent.forward, intent.right, intent.up)));
    if (glm::length(direction) > 1e-9)
        camera.position += glm::normalize(direction) * effort * controls.speed * seconds;
}

void look(Fps& camera, const glm::dvec2& pixels, const FpsControls& controls) {
    camera.yaw = wrapDegrees(camera.yaw - pixels.x * controls.sensitivity);
    const double pitch = camera.pitch + (controls.invertY ? pixels.y : -pixels.y) * controls.sensitivity;
    if (const auto limit = controls.pitchLimit)
        camera.pitch = std::clamp(pitch, std::min(-*limit, camera.pitch), std::max(*limit, camera.pitch));
    else
        camera.pitch = wrapDegrees(pitch);
}

double zoomedFov(double fov, double notches, const FpsControls& controls) {
    return std::clamp(fov - notches, std::min(controls.zoomRange.x, fov), std::max(controls.zoomRange.y, fov));
}

} // namespace sightline
