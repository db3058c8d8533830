#include "orbit.h"

#include "core/support/error.h"

#include <algorithm>

namespace sightline {
namespace {

/// The least distance at which doubles still give the eye a clean direction to the target.
double leastOrbitDistance(const glm::dvec3& target) {
    return 1e-9 * std::max(1.0, glm::length(target));
}

} // namespace

Orbit Orbit::lookingAt(const glm::dvec3& eye, const glm::dvec3& target) {
    if (!(glm::distance(eye, target) >= leastOrbitDistance(target)))
        throw Error("the eye is on the target, so it has no direction to look in");
    return {eye, target};
}

Orbit Orbit::around(const glm::dvec3& target, double distance, const Angles& angles, const glm::dvec3& worldUp) {
    const glm::dvec3 back = rotationOf(angles, worldUp)[2];
    return {target + back * distance, target, angles.roll, angles.yaw};
}

Angles Orbit::angles(const glm::dvec3& worldUp) const {
    Angles result = anglesTowards(target - position, worldUp, poleYaw);
    if (90 - std::abs(result.pitch) < 1e-6) // What is left of a heading here is rounding.
        result.yaw = poleYaw;
    result.roll = roll;
    return result;
}

Pose Orbit::pose(const glm::dvec3& worldUp) const {
    return {position, rotationOf(angles(worldUp), worldUp)};
}

void orbit(Orbit& camera, const glm::dvec3& pivot, double yaw, double pitch, const glm::dvec3& worldUp) {
    const Angles before = camera.angles(worldUp);
    const Angles after{wrapDegrees(before.yaw + yaw), std::clamp(before.pitch + pitch, -90.0, 90.0), before.roll};
    const glm::dmat3 rotation = rotationOf(after, worldUp);
    const double distance = camera.distance();
    camera.target = pivot + rotation * glm::transpose(rotationOf(before, worldUp)) * (camera.target - pivot);
    camera.position = camera.target + rotation[2] * distance;
    camera.poleYaw = after.yaw;
}

void pan(Orbit& camera, const glm::dvec2& metres, const glm::dvec3& worldUp) {
    const glm::dvec3 shift = camera.pose(worldUp).rotation * glm::dvec3(metres, 0);
    camera.position += shift;
    camera.target += shift;
}

void dolly(Orbit& camera, double factor, const glm::dvec3& anchor) {
    constexpr double greatestDistance = 1e12;
    const double distance = camera.distance() * factor;
    if (factor < 1 ? distance < 1e3 * leastOrbitDistance(camera.target) : distance > greatestDistance)
        return;
    camera.position = anchor + (camera.position - anchor) * factor;
    camera.target = anchor + (camera.target - anchor) * factor;
}

} // namespace sightline
