#include "camera.h"

#include <cmath>

namespace sightline {
namespace {

Orbit orbitWithPose(const Pose& pose, double distance, const glm::dvec3& worldUp, bool orthographic) {
    const Angles angles = anglesOf(pose.rotation, worldUp);
    return {pose.position, pose.position + pose.front() * distance, angles.roll, angles.yaw, orthographic};
}

/// The 2D camera on the plane nearest to `rotation`, turned so that the picture's right is kept.
Ortho2d ortho2dNear(const glm::dmat3& rotation, const glm::dvec3& center, double height, const glm::dvec3& worldUp) {
    const Plane plane = nearestPlane(-rotation[2], worldUp);
    const glm::dvec3 right = glm::transpose(rotationOf(anglesOf(plane), worldUp)) * rotation[0];
    return {plane, center, height, wrapDegrees(glm::degrees(std::atan2(right.y, right.x)))};
}

/// A perspective orbit camera that shows things at `focus` as large as `camera` does.
Orbit asOrbit(const Camera& camera, const glm::dvec3& focus) {
    if (const auto* orbit = std::get_if<Orbit>(&camera.rig))
        return *orbit;
    Pose pose = camera.pose();
    const double depth = glm::dot(focus - pose.position, pose.front());
    if (const auto height = camera.orthographicHeight()) {
        const double distance = *height / camera.lens.spread();
        pose.position += pose.front() * (depth - distance);
        return orbitWithPose(pose, distance, camera.worldUp, false);
    }
    return orbitWithPose(pose, depth > 1e-6 ? depth : Orbit{}.distance(), camera.worldUp, false);
}

} // namespace

Camera Camera::fromPose(const Pose& pose, const glm::dvec3& worldUp) {
    return withPose({.rig = Fps{}, .worldUp = worldUp}, pose);
}

Pose Camera::pose() const {
    return std::visit([this](const auto& each) { return each.pose(worldUp); }, rig);
}

std::optional<double> Camera::orthographicHeight() const {
    if (const auto* flat = std::get_if<Ortho2d>(&rig))
        return flat->height;
    if (const auto* orbit = std::get_if<Orbit>(&rig); orbit && orbit->orthographic)
        return orbit->distance() * lens.spread();
    return std::nullopt;
}

bool Camera::operator==(const Camera& other) const {
    const auto effectiveRig = [](const Camera& camera) {
        auto copy = camera.rig;
        if (auto* orbit = std::get_if<Orbit>(&copy))
            orbit->poleYaw = orbit->angles(camera.worldUp).yaw;
        return copy;
    };
    return worldUp == other.worldUp && lens == other.lens && nearClip == other.nearClip && farClip == other.farClip &&
           size == other.size && (rig == other.rig || effectiveRig(*this) == effectiveRig(other));
}

Camera withPose(Camera camera, const Pose& pose) {
    if (const auto* orbit = std::get_if<Orbit>(&camera.rig)) {
        camera.rig = orbitWithPose(pose, orbit->distance(), camera.worldUp, orbit->orthographic);
    } else if (const auto height = camera.orthographicHeight()) {
        camera.rig = ortho2dNear(pose.rotation, pose.position, *height, camera.worldUp);
        if (glm::distance(camera.pose().front(), pose.front()) > 1e-9)
            camera.rig = orbitWithPose(pose, *height / camera.lens.spread(), camera.worldUp, true);
    } else {
        const Angles angles = anglesOf(pose.rotation, camera.worldUp);
        camera.rig = Fps{pose.position, angles.yaw, angles.pitch, angles.roll};
    }
    return camera;
}

Camera withWorldUp(Camera camera, const glm::dvec3& worldUp) {
    if (camera.worldUp == worldUp)
        return camera;
    const Pose pose = camera.pose();
    camera.worldUp = worldUp;
    return withPose(std::move(camera), pose);
}

Camera withMode(Camera camera, Mode mode, const glm::dvec3& focus) {
    if (camera.mode() == mode)
        return camera;
    // Clip distances count from another place in 2D, and in perspective they cannot lie behind the eye.
    if (camera.orthographicHeight() || mode == Mode::Ortho2d)
        camera.nearClip = camera.farClip = std::nullopt;
    const Orbit orbit = asOrbit(camera, focus);
    const Angles angles = orbit.angles(camera.worldUp);
    if (mode == Mode::Orbit) {
        camera.rig = orbit;
    } else if (mode == Mode::Fps) {
        camera.rig = Fps{orbit.position, angles.yaw, angles.pitch, angles.roll};
    } else {
        Ortho2d flat = ortho2dNear(rotationOf(angles, camera.worldUp), orbit.target,
                                   orbit.distance() * camera.lens.spread(), camera.worldUp);
        flat.rotation = wrapDegrees(90 * std::round(flat.rotation / 90));
        camera.rig = flat;
    }
    return camera;
}

} // namespace sightline
