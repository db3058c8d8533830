#include "view.h"

#include <algorithm>
#include <cmath>

namespace sightline {
namespace {

/// Sets the clip distances that hold all of `scene`.
void fitClipping(View& view, const Box& scene) {
    if (scene.empty()) {
        view.nearClip = view.orthographic ? -1 : 0.1;
        view.farClip = view.orthographic ? 1 : 100;
        return;
    }
    const double middle = view.depthOf(scene.center());
    const double reach = glm::dot(glm::abs(view.pose.front()), scene.size() / 2.0);
    const double margin = 0.01 * scene.diagonal() + 1e-6 * (1 + std::abs(middle));
    view.nearClip = middle - reach - margin;
    view.farClip = middle + reach + margin;
    if (!view.orthographic) {
        view.farClip = std::max(view.farClip, margin);
        view.nearClip = std::max(view.nearClip, view.farClip * 1e-6);
    }
}

/// The same for a wide lens, whose clip planes are the faces of cubes round the eye.
void fitClippingAllRound(View& view, const Box& scene) {
    const glm::dvec3& eye = view.pose.position;
    const double gap = glm::distance(eye, glm::clamp(eye, scene.min, scene.max));
    view.farClip = 1.01 * (gap + scene.diagonal()) + 1e-6;
    view.nearClip = std::max(gap / 2, view.farClip * 1e-6);
}

} // namespace

glm::dmat4 View::projectionMatrix() const {
    const glm::dvec2 scale = 2.0 * focal / size;
    const glm::dvec2 shift{2 * principal.x / size.x - 1, 1 - 2 * principal.y / size.y};
    const double range = farClip - nearClip;
    const double offset = -(farClip + nearClip) / range;
    glm::dmat4 matrix(0);
    matrix[0][0] = scale.x;
    matrix[1][1] = scale.y;
    if (orthographic) {
        matrix[2][2] = -2 / range;
        matrix[3] = {shift, offset, 1};
    } else {
        matrix[2] = {-shift, offset, -1};
        matrix[3][2] = -2 * farClip * nearClip / range;
    }
    return matrix;
}

glm::dmat3 View::intrinsicMatrix() const {
    return {{focal.x, 0, 0}, {0, focal.y, 0}, {principal, 1}};
}

glm::dvec2 View::project(const glm::dvec3& point) const {
    const glm::dvec3 local = glm::transpose(pose.rotation) * (point - pose.position);
    return principal + focal * glm::dvec2(local.x, -local.y) / (orthographic ? 1 : -local.z);
}

glm::dvec3 View::unproject(const glm::dvec2& pixel, double depth) const {
    const glm::dvec2 across = (pixel - principal) / focal * (orthographic ? 1 : depth);
    return pose.position + pose.rotation * glm::dvec3(across.x, -across.y, -depth);
}

Ray View::ray(const glm::dvec2& pixel) const {
    const glm::dvec2 slope = orthographic ? glm::dvec2(0) : (pixel - principal) / focal;
    return {unproject(pixel, nearClip), glm::normalize(pose.rotation * glm::dvec3(slope.x, -slope.y, -1))};
}

View View::cropped(const glm::dvec2& corner, const glm::dvec2& newSize) const {
    View result = *this;
    result.principal -= corner;
    result.size = newSize;
    return result;
}

View View::scaled(double factor) const {
    View result = *this;
    result.size *= factor;
    result.focal *= factor;
    result.principal *= factor;
    return result;
}

View viewOf(const Camera& camera, const glm::dvec2& size, const Box& scene) {
    const auto height = camera.orthographicHeight();
    const double fy = size.y / height.value_or(camera.lens.spread());
    View view{.pose = camera.pose(),
              .size = size,
              .orthographic = height.has_value(),
              .focal = {fy / camera.lens.pixelAspect, fy},
              .principal = camera.lens.principalPoint * size};
    // With no scene, an orthographic orbit camera has the range of a perspective one.
    if (!scene.empty() && !view.orthographic && camera.lens.distortion.isWide())
        fitClippingAllRound(view, scene);
    else if (!scene.empty() || camera.mode() == Mode::Ortho2d)
        fitClipping(view, scene);

    const auto usable = [&](const std::optional<double>& clip) { return clip && (view.orthographic || *clip > 0); };
    if (usable(camera.nearClip))
        view.nearClip = *camera.nearClip;
    if (usable(camera.farClip))
        view.farClip = *camera.farClip;
    if (view.farClip <= view.nearClip) { // The automatic distance gives way to the one that was set.
        if (usable(camera.nearClip))
            view.farClip = view.nearClip + std::abs(view.nearClip) + 1;
        else
            view.nearClip = view.orthographic ? view.farClip - 1 : view.farClip * 1e-3;
    }
    return view;
}

} // namespace sightline
