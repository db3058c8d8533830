#include "lens_models.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>
#include <numeric>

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

/// 1 + k[0] x + k[1] x² + ...
double radialSeries(double x, std::initializer_list<double> k) {
    return 1 + std::accumulate(std::rbegin(k), std::rend(k), 0.0,
                               [x](double sum, double each) { return (sum + each) * x; });
}

glm::dvec2 tangentialShift(const glm::dvec2& p, double p1, double p2) {
    const double r2 = glm::dot(p, p);
    return {2 * p1 * p.x * p.y + p2 * (r2 + 2 * p.x * p.x), p1 * (r2 + 2 * p.y * p.y) + 2 * p2 * p.x * p.y};
}

/// The four coefficients start at `first`.
glm::dvec2 prismShift(const glm::dvec2& p, const LensCoefficients& c, size_t first) {
    const double r2 = glm::dot(p, p);
    return r2 * glm::dvec2(c[first] + r2 * c[first + 1], c[first + 2] + r2 * c[first + 3]);
}

/// Brown and Conrady's model with OpenCV's rational term.
glm::dvec2 bendRadialTangential(const glm::dvec2& p, const LensCoefficients& c) {
    const double r2 = glm::dot(p, p);
    return p * radialSeries(r2, {c[0], c[1], c[4]}) / radialSeries(r2, {c[5], c[6], c[7]}) +
           tangentialShift(p, c[2], c[3]);
}

/// The sensor is turned about X and then about Y, and the axis still meets it at the principal point.
glm::dvec2 bendTiltedPrism(const glm::dvec2& p, const LensCoefficients& c) {
    const glm::dvec2 sine = glm::sin(glm::dvec2(c[12], c[13]));
    const glm::dvec2 cosine = glm::cos(glm::dvec2(c[12], c[13]));
    const glm::dvec2 q = bendRadialTangential(p, c) + prismShift(p, c, 8);
    return glm::dvec2(cosine.x * q.x, cosine.y * q.y - sine.x * sine.y * q.x) /
           (sine.y * q.x + cosine.y * (cosine.x - sine.x * q.y));
}

/// Kannala and Brandt's polynomial, with `terms` of its four coefficients.
template <size_t terms>
glm::dvec2 bendRadially(const glm::dvec2& p, const LensCoefficients& c) {
    const auto k = [&](size_t i) { return i < terms ? c[i] : 0; };
    return p * radialSeries(glm::dot(p, p), {k(0), k(1), k(2), k(3)});
}

glm::dvec2 bendThinPrism(const glm::dvec2& p, const LensCoefficients& c) {
    const double r2 = glm::dot(p, p);
    return p * radialSeries(r2, {c[0], c[1], c[4], c[5]}) + tangentialShift(p, c[2], c[3]) +
           r2 * glm::dvec2(c[6], c[7]);
}

glm::dvec2 bendRadTanThinPrism(const glm::dvec2& p, const LensCoefficients& c) {
    const glm::dvec2 q = p * radialSeries(glm::dot(p, p), {c[0], c[1], c[2], c[3], c[4], c[5]});
    return q + tangentialShift(q, c[7], c[6]) + prismShift(q, c, 8);
}

/// The point whose distance from the middle is the direction's angle from the axis, in radians.
glm::dvec2 toEquidistant(const glm::dvec3& direction) {
    const double aside = glm::length(glm::dvec2(direction));
    const double angle = std::atan2(aside, direction.z);
    return aside > 0 ? glm::dvec2(direction) * (angle / aside) : glm::dvec2(angle, 0);
}

glm::dvec3 fromEquidistant(const glm::dvec2& point) {
    const double angle = glm::length(point);
    return {angle > 0 ? point * (std::sin(angle) / angle) : point, std::cos(angle)};
}

/// Straight behind the eye, a fisheye has no one pixel.
constexpr double widestFisheyeAngle = 179.75;

/// A lens that bends the picture of a pinhole.
template <auto bend>
constexpr LensMapping bentPinhole{
    true, 80,
    [](const glm::dvec3& direction, const LensCoefficients& c) { return bend(glm::dvec2(direction) / direction.z, c); },
    [](const glm::dvec2& point, const LensCoefficients& c) {
        return glm::dvec3(solvedFor(point, [&](const glm::dvec2& each) { return bend(each, c); }), 1);
    }};

/// A lens that bends the picture of an equidistant fisheye.
template <auto bend>
constexpr LensMapping bentFisheye{
    false, widestFisheyeAngle,
    [](const glm::dvec3& direction, const LensCoefficients& c) { return bend(toEquidistant(direction), c); },
    [](const glm::dvec2& point, const LensCoefficients& c) {
        return fromEquidistant(solvedFor(point, [&](const glm::dvec2& each) { return bend(each, c); }));
    }};

/// Devernay and Faugeras's: r = atan(2 tan(ω / 2) tan θ) / ω. An ω of zero is the limit, a pinhole.
constexpr LensMapping fieldOfViewMapping{
    true, widestFisheyeAngle,
    [](const glm::dvec3& direction, const LensCoefficients& c) {
        const double omega = std::max(std::abs(c[0]), 1e-9);
        return toEquidistant({glm::dvec2(direction) * (2 * std::tan(omega / 2)), direction.z}) / omega;
    },
    [](const glm::dvec2& point, const LensCoefficients& c) {
        const double omega = std::max(std::abs(c[0]), 1e-9);
        return fromEquidistant(point * omega) * glm::dvec3(1, 1, 2 * std::tan(omega / 2));
    }};

glm::dvec2 dividedIfPositive(const glm::dvec2& point, double divisor) {
    return point / (divisor > 0 ? divisor : std::numeric_limits<double>::quiet_NaN());
}

/// Fitzgibbon's: the point p looks along (p, 1 + k |p|²).
constexpr LensMapping divisionMapping{
    true, widestFisheyeAngle,
    [](const glm::dvec3& d, const LensCoefficients& c) {
        return dividedIfPositive(glm::dvec2(d), (d.z + std::sqrt(d.z * d.z - 4 * c[0] * (d.x * d.x + d.y * d.y))) / 2);
    },
    [](const glm::dvec2& p, const LensCoefficients& c) { return glm::dvec3(p, 1 + c[0] * glm::dot(p, p)); }};

/// Khomutenko, Garcia and Martinet's enhanced unified model.
constexpr LensMapping unifiedMapping{
    true, widestFisheyeAngle,
    [](const glm::dvec3& d, const LensCoefficients& c) {
        return dividedIfPositive(glm::dvec2(d),
                                 c[0] * std::sqrt(c[1] * (d.x * d.x + d.y * d.y) + d.z * d.z) + (1 - c[0]) * d.z);
    },
    [](const glm::dvec2& p, const LensCoefficients& c) {
        const double alpha = c[0];
        const double r2 = c[1] * glm::dot(p, p);
        return glm::dvec3(p, (1 - alpha * alpha * r2) / (alpha * std::sqrt(1 - (2 * alpha - 1) * r2) + 1 - alpha));
    }};

/// Points are longitude and latitude, in radians.
constexpr LensMapping equirectangularMapping{
    false, 180,
    [](const glm::dvec3& d, const LensCoefficients&) {
        return glm::dvec2(std::atan2(d.x, d.z), std::atan2(d.y, std::hypot(d.x, d.z)));
    },
    [](const glm::dvec2& p, const LensCoefficients&) {
        return glm::dvec3(std::cos(p.y) * std::sin(p.x), std::sin(p.y), std::cos(p.y) * std::cos(p.x));
    }};

// clang-format off
constexpr auto lensModelRows = std::to_array<LensModelRow>({
    {LensModel::Pinhole, "", "Pinhole"},
    {LensModel::RadialTangential, "radial-tangential", "Radial-tangential", &bentPinhole<bendRadialTangential>,
     {"k1", "k2", "p1", "p2", "k3", "k4", "k5", "k6"}},
    {LensModel::TiltedPrism, "OPENCV_TILTED_PRISM", "Tilted prism", &bentPinhole<bendTiltedPrism>,
     {"k1", "k2", "p1", "p2", "k3", "k4", "k5", "k6", "s1", "s2", "s3", "s4", "τx", "τy"}},
    {LensModel::KannalaBrandt, "OPENCV_FISHEYE", "OpenCV fisheye", &bentFisheye<bendRadially<4>>,
     {"k1", "k2", "k3", "k4"}},
    {LensModel::Fisheye, "FISHEYE", "Fisheye", &bentFisheye<bendRadially<0>>},
    {LensModel::SimpleFisheye, "SIMPLE_FISHEYE", "Simple fisheye", &bentFisheye<bendRadially<0>>},
    {LensModel::RadialFisheye, "RADIAL_FISHEYE", "Radial fisheye", &bentFisheye<bendRadially<2>>, {"k1", "k2"}},
    {LensModel::SimpleRadialFisheye, "SIMPLE_RADIAL_FISHEYE", "Simple radial fisheye", &bentFisheye<bendRadially<1>>,
     {"k"}},
    {LensModel::ThinPrismFisheye, "THIN_PRISM_FISHEYE", "Thin prism fisheye", &bentFisheye<bendThinPrism>,
     {"k1", "k2", "p1", "p2", "k3", "k4", "sx1", "sy1"}},
    {LensModel::RadTanThinPrismFisheye, "RAD_TAN_THIN_PRISM_FISHEYE", "Rad-tan prism fisheye",
     &bentFisheye<bendRadTanThinPrism>, {"k0", "k1", "k2", "k3", "k4", "k5", "p0", "p1", "s0", "s1", "s2", "s3"}},
    {LensModel::Fov, "FOV", "FOV", &fieldOfViewMapping, {"ω"}, {0.9}},
    {LensModel::Division, "DIVISION", "Division", &divisionMapping, {"k"}, {-0.25}},
    {LensModel::SimpleDivision, "SIMPLE_DIVISION", "Simple division", &divisionMapping, {"k"}, {-0.25}},
    {LensModel::Eucm, "EUCM", "EUCM", &unifiedMapping, {"α", "β"}, {0.6, 1}},
    {LensModel::Equirectangular, "EQUIRECTANGULAR", "360° panorama", &equirectangularMapping},
    {LensModel::Unknown, "unknown", ""},
});
// clang-format on
static_assert(lensModelRows.size() == static_cast<size_t>(LensModel::Unknown) + 1, "each lens model needs a row");

} // namespace

std::span<const LensModelRow> lensModels() {
    return lensModelRows;
}

const LensModelRow& rowOf(LensModel model) {
    return *std::ranges::find(lensModelRows, model, &LensModelRow::model);
}

LensModel lensModelNamed(std::string_view name) {
    const auto found = std::ranges::find(lensModelRows, name, &LensModelRow::name);
    return found == lensModelRows.end() ? LensModel::Unknown : found->model;
}

} // namespace sightline
