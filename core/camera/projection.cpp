#include "projection.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace sightline {
namespace {

/// The angle from the axis, in radians, up to which the picture keeps growing. A shorter setback than a degree is no
/// fold: calibrations of rational models often have a pole and a zero that all but cancel.
double fieldAngleOf(const LensMapping& mapping, const LensCoefficients& coefficients) {
    constexpr double step = 0.25;
    double widest = step;
    double previous = 0;
    for (int i = 1; i * step <= std::min(mapping.widestAngle, widest + 1); ++i) {
        const double angle = glm::radians(i * step);
        const double reach = mapping.project({std::sin(angle), 0, std::cos(angle)}, coefficients).x;
        if (reach > previous)
            widest = i * step;
        previous = reach;
    }
    return glm::radians(widest);
}

} // namespace

Projection::Projection(const View& pinhole, const Distortion& lens) : View(pinhole) {
    if (orthographic || !lens.isApplied())
        return;
    m_mapping = mappingOf(lens.model);
    std::copy_n(lens.coefficients.begin(), std::min(lens.coefficients.size(), m_coefficients.size()),
                m_coefficients.begin());
    const double angle = fieldAngleOf(*m_mapping, m_coefficients);
    m_rim = {std::sin(angle), std::cos(angle)};
}

bool Projection::inField(const glm::dvec3& direction) const {
    return direction.z > (m_mapping ? (m_rim.y - 1e-9) * glm::length(direction) : 0);
}

glm::dvec3 Projection::directionOf(const glm::dvec3& point) const {
    return glm::transpose(pose.rotation) * (point - pose.position) * glm::dvec3(1, -1, -1);
}

std::optional<glm::dvec3> Projection::directionAt(const glm::dvec2& pixel) const {
    const glm::dvec2 point = (pixel - principal) / focal;
    const glm::dvec3 direction = m_mapping->unproject(point, m_coefficients);
    if (inField(direction) && glm::distance(m_mapping->project(direction, m_coefficients), point) < 1e-8)
        return direction;
    return std::nullopt;
}

glm::dvec2 Projection::undistorted(const glm::dvec2& pixel) const {
    if (isPinhole())
        return pixel;
    const glm::dvec3 direction =
        directionAt(pixel).value_or(glm::dvec3(glm::normalize((pixel - principal) / focal) * m_rim.x, m_rim.y));
    return principal + focal * glm::dvec2(direction) / direction.z;
}

std::optional<Ray> Projection::ray(const glm::dvec2& pixel) const {
    if (isPinhole())
        return View::ray(pixel);
    const auto local = directionAt(pixel);
    if (!local)
        return std::nullopt;
    const glm::dvec3 direction = pose.rotation * (*local * glm::dvec3(1, -1, -1));
    return Ray{pose.position + direction * (nearClip / local->z), glm::normalize(direction)};
}

glm::dvec3 Projection::unproject(const glm::dvec2& pixel, double depth) const {
    return View::unproject(undistorted(pixel), depth);
}

std::optional<glm::dvec2> Projection::pixelOf(const glm::dvec3& point) const {
    return orthographic || inField(directionOf(point)) ? std::optional(project(point)) : std::nullopt;
}

glm::dvec2 Projection::project(const glm::dvec3& point) const {
    return isPinhole() ? View::project(point)
                       : principal + focal * m_mapping->project(directionOf(point), m_coefficients);
}

glm::dvec3 Projection::towardsEye(const glm::dvec3& point) const {
    return orthographic ? -pose.front() : glm::normalize(pose.position - point);
}

Projection Projection::cropped(const glm::dvec2& corner, const glm::dvec2& newSize) const {
    Projection result = *this;
    static_cast<View&>(result) = View::cropped(corner, newSize);
    return result;
}

Projection Projection::scaled(double factor) const {
    Projection result = *this;
    static_cast<View&>(result) = View::scaled(factor);
    return result;
}

View Projection::pinholeAt(const glm::dvec2& pixel) const {
    return View::cropped(undistorted(pixel) - pixel, size);
}

std::vector<View> Projection::coveringPinholes(int largestSide) const {
    if (isPinhole())
        return {pinhole()};
    const glm::ivec2 steps = glm::ceil(size / 8.0);
    glm::dvec2 low(std::numeric_limits<double>::infinity());
    glm::dvec2 high = -low;
    for (int y = 0; y <= steps.y; ++y) { // The border encloses the rest.
        for (int x = 0; x <= steps.x; x += y == 0 || y == steps.y ? 1 : steps.x) {
            const glm::dvec2 pixel = undistorted(size * glm::dvec2(x, y) / glm::dvec2(steps));
            low = glm::min(low, pixel);
            high = glm::max(high, pixel);
        }
    }
    low = anchorPixel() + 2.0 * glm::floor((low - anchorPixel()) / 2.0);
    const glm::dvec2 span = high - low + 1.0;
    const glm::ivec2 count = glm::ceil(span / (largestSide - 2.0));
    const glm::dvec2 each = 2.0 * glm::ceil(span / glm::dvec2(2 * count));
    std::vector<View> pinholes;
    for (int y = 0; y < count.y; ++y)
        for (int x = 0; x < count.x; ++x)
            pinholes.push_back(View::cropped(low + each * glm::dvec2(x, y), each));
    return pinholes;
}

Projection projectionOf(const Camera& camera, const glm::dvec2& size, const Box& scene) {
    return {viewOf(camera, size, scene), camera.lens.distortion};
}

} // namespace sightline
