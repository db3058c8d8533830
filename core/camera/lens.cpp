#include "lens.h"

#include <algorithm>
#include <cmath>

namespace sightline {
namespace {

double usedSensorHeight(const Lens& lens, double aspect) {
    return std::min(lens.sensor.y, lens.sensor.x / (aspect * lens.pixelAspect));
}

} // namespace

bool Distortion::isNone() const {
    const LensMapping* mapping = rowOf(model).mapping;
    return model == LensModel::Pinhole ||
           (mapping && mapping->pinholeAtZero && std::ranges::all_of(coefficients, [](double c) { return c == 0; }));
}

LensCoefficients Distortion::allCoefficients() const {
    LensCoefficients all{};
    std::copy_n(coefficients.begin(), std::min(coefficients.size(), all.size()), all.begin());
    return all;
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
