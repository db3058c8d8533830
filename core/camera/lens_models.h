#pragma once

#include <glm/glm.hpp>

#include <array>
#include <string_view>

namespace sightline {

/// Those that a model does not have, or that were left out, are zero.
using LensCoefficients = std::array<double, 16>;

/// How a kind of lens maps directions to the picture. Directions have OpenCV's axes (X right, Y down, Z ahead) and any
/// length. Points of the picture are normalised: (x - cx) / fx, (y - cy) / fy.
struct LensModel {
    std::string_view name; ///< As in Distortion::model and the cameras file.
    bool pinholeAtZero;    ///< Whether it is a pinhole when all its coefficients are zero.
    double widestAngle;    ///< Degrees from the axis. A lens's field ends sooner if its mapping folds back.
    glm::dvec2 (*project)(const glm::dvec3& direction, const LensCoefficients&);
    /// The inverse. It may return anything for a point that no direction reaches.
    glm::dvec3 (*unproject)(const glm::dvec2& point, const LensCoefficients&);
};

/// Null for a model that is only kept for export.
const LensModel* findLensModel(std::string_view name);

} // namespace sightline
