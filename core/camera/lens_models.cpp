#include "lens_models.h"

#include <algorithm>

namespace sightline {
namespace {

/// The point that `map` takes to `goal`, by Newton's method from the middle of the picture. A step is halved until it
/// gets closer without crossing a fold, beyond which a polynomial has further solutions that no lens has.
template <typename Map>
glm::dvec2 solvedFor(const glm::dvec2& goal, const Map& map) {
    constexpr double nudge = 1e-7;
    glm::dvec2 point(0);
    glm::dvec2 step = goal;
    double error = glm::length(goal);
    for (int attempt = 0; attempt < 40 && error > 1e-13; ++attempt) {
        const glm::dvec2 next = point + step;
        const glm::dvec2 image = map(next);
        const glm::dmat2 slope((map({next.x + nudge, next.y}) - image) / nudge,
                               (map({next.x, next.y + nudge}) - image) / nudge);
        if (const double nextError = glm::distance(image, goal); nextError < error && glm::determinant(slope) > 0) {
            point = next;
            error = nextError;
            step = glm::inverse(slope) * (goal - image);
        } else {
            step /= 2;
        }
    }
    return point;
}

/// Brown and Conrady's model with OpenCV's rational term: k1 k2 p1 p2 k3 k4 k5 k6.
glm::dvec2 projectRadialTangential(const glm::dvec3& direction, const LensCoefficients& c) {
    const double x = direction.x / direction.z;
    const double y = direction.y / direction.z;
    const double r2 = x * x + y * y;
    const double radial = (1 + r2 * (c[0] + r2 * (c[1] + r2 * c[4]))) / (1 + r2 * (c[5] + r2 * (c[6] + r2 * c[7])));
    const double p1 = c[2];
    const double p2 = c[3];
    return {x * radial + 2 * p1 * x * y + p2 * (r2 + 2 * x * x), y * radial + p1 * (r2 + 2 * y * y) + 2 * p2 * x * y};
}

glm::dvec3 unprojectRadialTangential(const glm::dvec2& point, const LensCoefficients& c) {
    return {solvedFor(point, [&](const glm::dvec2& each) { return projectRadialTangential({each, 1}, c); }), 1};
}

constexpr LensMapping radialTangentialMapping{8, true, 80, projectRadialTangential, unprojectRadialTangential};

struct LensModelRow {
    LensModel model;
    std::string_view name;
    const LensMapping* mapping = nullptr;
};

constexpr auto lensModelRows = std::to_array<LensModelRow>({
    {LensModel::Pinhole, ""},
    {LensModel::RadialTangential, "radial-tangential", &radialTangentialMapping},
    {LensModel::TiltedPrism, "OPENCV_TILTED_PRISM"},
    {LensModel::KannalaBrandt, "OPENCV_FISHEYE"},
    {LensModel::Fov, "FOV"},
    {LensModel::SimpleRadialFisheye, "SIMPLE_RADIAL_FISHEYE"},
    {LensModel::RadialFisheye, "RADIAL_FISHEYE"},
    {LensModel::ThinPrismFisheye, "THIN_PRISM_FISHEYE"},
    {LensModel::RadTanThinPrismFisheye, "RAD_TAN_THIN_PRISM_FISHEYE"},
    {LensModel::SimpleDivision, "SIMPLE_DIVISION"},
    {LensModel::Division, "DIVISION"},
    {LensModel::SimpleFisheye, "SIMPLE_FISHEYE"},
    {LensModel::Fisheye, "FISHEYE"},
    {LensModel::Eucm, "EUCM"},
    {LensModel::Equirectangular, "EQUIRECTANGULAR"},
    {LensModel::Unknown, "unknown"},
});
static_assert(lensModelRows.size() == static_cast<size_t>(LensModel::Unknown) + 1, "each lens model needs a row");

const LensModelRow& rowOf(LensModel model) {
    return *std::ranges::find(lensModelRows, model, &LensModelRow::model);
}

} // namespace

const LensMapping* mappingOf(LensModel model) {
    return rowOf(model).mapping;
}

std::string_view lensModelName(LensModel model) {
    return rowOf(model).name;
}

LensModel lensModelNamed(std::string_view name) {
    const auto found = std::ranges::find(lensModelRows, name, &LensModelRow::name);
    return found == lensModelRows.end() ? LensModel::Unknown : found->model;
}

} // namespace sightline
