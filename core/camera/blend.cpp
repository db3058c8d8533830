#include "blend.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

namespace sightline {
namespace {

/// What a camera looks at, and how many metres its picture spans there.
struct BlendSubject {
    glm::dvec3 point{0};
    double height = 1;
};

/// An FPS camera has no subject of its own, and looks as far as the `other` camera's is away.
BlendSubject blendSubjectOf(const Camera& camera, const Camera& other) {
    if (const auto* flat = std::get_if<Ortho2d>(&camera.rig))
        return {flat->center, flat->height};
    if (const auto* orbit = std::get_if<Orbit>(&camera.rig))
        return {orbit->target, orbit->distance() * camera.lens.spread()};
    const Pose pose = camera.pose();
    const BlendSubject theirs = blendSubjectOf(other, camera);
    const double distance = std::max(glm::distance(pose.position, theirs.point), theirs.height / 100);
    return {pose.position + pose.front() * distance, distance * camera.lens.spread()};
}

/// The height changes by equal factors in equal steps, and the point keeps pace with it.
BlendSubject blendedSubject(const BlendSubject& from, const BlendSubject& to, double part) {
    const double ratio = to.height / from.height;
    const double way = std::abs(ratio - 1) < 1e-6 ? part : (std::pow(ratio, part) - 1) / (ratio - 1);
    return {from.point + (to.point - from.point) * way, from.height * std::pow(ratio, part)};
}

double blendedDegrees(double from, double to, double part) {
    return wrapDegrees(from + wrapDegrees(to - from) * part);
}

Angles blendedAngles(const Camera& from, const Camera& to, double part) {
    const glm::dmat3 start = from.pose().rotation;
    const glm::dmat3 end = to.pose().rotation;
    const Angles a = anglesOf(start, to.worldUp);
    const Angles b = anglesOf(end, to.worldUp);
    if (std::abs(a.roll) + std::abs(b.roll) < 1e-6)
        return {blendedDegrees(a.yaw, b.yaw, part), std::lerp(a.pitch, b.pitch, part)};
    return anglesOf(glm::mat3_cast(glm::slerp(glm::quat_cast(start), glm::quat_cast(end), part)), to.worldUp);
}

Lens blendedLens(const Camera& from, const Camera& to, double part) {
    Lens lens = to.lens;
    lens.principalPoint = glm::mix(from.lens.principalPoint, to.lens.principalPoint, part);
    lens.pixelAspect = std::lerp(from.lens.pixelAspect, to.lens.pixelAspect, part);
    if (from.lens.distortion != to.lens.distortion)
        lens.distortion = {};
    // Between projections, a very long lens stands in for the orthographic one.
    constexpr double longLensFov = 1;
    const bool mixed = from.orthographicHeight().has_value() != to.orthographicHeight().has_value();
    const auto fovOf = [&](const Camera& each) {
        return mixed && each.orthographicHeight() ? longLensFov : each.lens.fov;
    };
    lens.fov = std::lerp(fovOf(from), fovOf(to), part);
    return lens;
}

} // namespace

Camera blended(const Camera& from, const Camera& to, double part) {
    if (part <= 0 || part >= 1)
        return part <= 0 ? from : to;
    Camera camera = to;
    camera.lens = blendedLens(from, to, part);
    if (from.nearClip != to.nearClip || from.farClip != to.farClip)
        camera.nearClip = camera.farClip = std::nullopt;
    const Angles angles = blendedAngles(from, to, part);

    const bool perspective = !from.orthographicHeight() && !to.orthographicHeight();
    if (perspective && (from.mode() == Mode::Fps || to.mode() == Mode::Fps)) {
        const glm::dvec3 start = from.pose().position;
        return withPose(camera, {start + (to.pose().position - start) * part, rotationOf(angles, to.worldUp)});
    }

    const BlendSubject subject = blendedSubject(blendSubjectOf(from, to), blendSubjectOf(to, from), part);
    const auto* first = std::get_if<Ortho2d>(&from.rig);
    const auto* last = std::get_if<Ortho2d>(&to.rig);
    if (first && last && first->plane == last->plane) {
        const double rotation = blendedDegrees(first->rotation, last->rotation, part);
        camera.rig = Ortho2d{last->plane, subject.point, subject.height, rotation};
    } else {
        Orbit orbit = Orbit::around(subject.point, subject.height / camera.lens.spread(), angles, to.worldUp);
        orbit.orthographic = from.orthographicHeight() && to.orthographicHeight();
        camera.rig = orbit;
    }
    return camera;
}

} // namespace sightline
