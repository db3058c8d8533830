#include "lens_models.h"

#include "lens.h"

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

/// One row for each lens model that is drawn.
constexpr auto drawnLensModels = std::to_array<LensModel>({
    {Distortion::radialTangential, true, 80, projectRadialTangential, unprojectRadialTangential},
});

} // namespace

const LensModel* findLensModel(std::string_view name) {
    const auto found = std::ranges::find(drawnLensModels, name, &LensModel::name);
    return found == drawnLensModels.end() ? nullptr : &*found;
}

} // namespace sightline
