#pragma once

#include <glm/glm.hpp>

#include <array>
#include <span>
#include <string_view>

// To add a lens model, name it here and give it a row in lens_models.cpp. It is then drawn, picked, traced and offered
// in the Camera dock. A camera format that has the model lists it in a table of its own.
namespace sightline {

/// The coefficients of each are in the order of COLMAP, or else of OpenCV.
enum class LensModel {
    Pinhole,
    RadialTangential, ///< OpenCV's k1 k2 p1 p2 k3 k4 k5 k6.
    TiltedPrism,      ///< The same, then s1 s2 s3 s4 τx τy.
    KannalaBrandt,    ///< OpenCV's fisheye: k1 k2 k3 k4.
    Fov,
    SimpleRadialFisheye,
    RadialFisheye,
    ThinPrismFisheye,
    RadTanThinPrismFisheye,
    SimpleDivision,
    Division,
    SimpleFisheye,
    Fisheye,
    Eucm,
    Equirectangular,
    Unknown, ///< A name in a cameras file that is none of the above.
};

/// Those that a model does not have, or that were left out, are zero.
using LensCoefficients = std::array<double, 16>;

/// How a lens model maps directions to the picture. Directions have OpenCV's axes (X right, Y down, Z ahead) and any
/// length. Points of the picture are normalised: (x - cx) / fx, (y - cy) / fy.
struct LensMapping {
    bool pinholeAtZero; ///< Whether it is a pinhole when all its coefficients are zero.
    double widestAngle; ///< Degrees from the axis. A lens's field ends sooner if its mapping folds back.
    /// Not a number for a direction that the formula does not take.
    glm::dvec2 (*project)(const glm::dvec3& direction, const LensCoefficients&);
    /// The inverse. It may return anything for a point that no direction reaches.
    glm::dvec3 (*unproject)(const glm::dvec2& point, const LensCoefficients&);

    /// Whether it can see further aside than a pinhole can.
    bool isWide() const { return widestAngle > 90; }
    /// Whether every picture holds every direction, whatever its focal length.
    bool isPanorama() const { return widestAngle == 180; }
};

struct LensModelRow {
    LensModel model;
    std::string_view name;                ///< In the cameras file.
    std::string_view label;               ///< In the window. Empty if it cannot be chosen.
    const LensMapping* mapping = nullptr; ///< Null if it is drawn as a pinhole.
    std::array<std::string_view, 14> coefficientNames{};
    std::array<double, 2> start{}; ///< The first coefficients of a lens that has just been chosen.
};

std::span<const LensModelRow> lensModels();
const LensModelRow& rowOf(LensModel model);

LensModel lensModelNamed(std::string_view name);

} // namespace sightline
