#include "lens.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace sightline {
namespace {

double usedSensorHeight(const Lens& lens, double aspect) {
    return std::min(lens.sensor.y, lens.sensor.x / (aspect * lens.pixelAspect));
}

} // namespace

bool Distortion::isApplied() const {
    return model == radialTangential && std::ranges::any_of(coefficients, [](double c) { return c != 0; });
}

glm::dvec2 Distortion::apply(const glm::dvec2& ideal) const {
    if (model != radialTangential)
        return ideal;
    std::array<double, 8> padded{};
    std::copy_n(coefficients.begin(), std::min(coefficients.size(), padded.size()), padded.begin());
    const auto [k1, k2, p1, p2, k3, k4, k5, k6] = padded;
    const double x = ideal.x;
    const double y = ideal.y;
    const double r2 = x * x + y * y;
    const double radial = (1 + r2 * (k1 + r2 * (k2 + r2 * k3))) / (1 + r2 * (k4 + r2 * (k5 + r2 * k6)));
    return {x * radial + 2 * p1 * x * y + p2 * (r2 + 2 * x * x), y * radial + p1 * (r2 + 2 * y * y) + 2 * p2 * x * y};
}

glm::dvec2 Distortion::remove(const glm::dvec2& distorted) const {
    if (!isApplied())
        return distorted;
    constexpr double step = 1e-7;
    glm::dvec2 ideal = distorted;
    for (int iteration = 0; iteration < 20; ++iteration) { // Newton's method
        const glm::dvec2 here = apply(ideal);
        if (glm::distance(here, distorted) < 1e-13)
            break;
        const glm::dmat2 slope((apply({ideal.x + step, ideal.y}) - here) / step,
                               (apply({ideal.x, ideal.y + step}) - here) / step);
        if (!(glm::determinant(slope) > 1e-6)) // The polynomial folds back here: nothing lies further out.
            break;
        ideal += glm::inverse(slope) * (distorted - here);
    }
    return ideal;
}

Lens Lens::fromIntrinsics(const glm::dvec2& focal, const glm::dvec2& principal, const glm::dvec2& size) {
    Lens lens;
    lens.setSpread(size.y / focal.y);
    lens.principalPoint = principal / size;
    lens.pixelAspect = focal.y / focal.x;
    return lens;
}

double Lens::spread() const {
    return 2 * std::tan(glm::radians(fov) / 2);
}

void Lens::setSpread(double spread) {
    fov = glm::degrees(2 * std::atan(spread / 2));
}

double Lens::horizontalFov(double aspect) const {
    return glm::degrees(2 * std::atan(spread() * aspect * pixelAspect / 2));
}

void Lens::setHorizontalFov(double degrees, double aspect) {
    setSpread(2 * std::tan(glm::radians(degrees) / 2) / (aspect * pixelAspect));
}

double Lens::focalLength(double aspect) const {
    return usedSensorHeight(*this, aspect) / spread();
}

void Lens::setFocalLength(double millimetres, double aspect) {
    setSpread(usedSensorHeight(*this, aspect) / millimetres);
}

} // namespace sightline
