#pragma once

#include "lens_models.h"

#include <optional>
#include <string>
#include <vector>

namespace sightline {

/// How a lens differs from a pinhole. A Projection applies it.
struct Distortion {
    LensModel model = LensModel::Pinhole;
    std::vector<double> coefficients; ///< Those left out are zero.
    std::string unknownName;          ///< Of LensModel::Unknown, so that it is saved as it was read.

    /// Of the model, as in the cameras file.
    std::string name() const { return model == LensModel::Unknown ? unknownName : std::string(rowOf(model).name); }

    /// Whether the lens is a pinhole after all.
    bool isNone() const;
    /// Null for a pinhole, and for an unknown model.
    const LensMapping* mapping() const { return isNone() ? nullptr : rowOf(model).mapping; }
    bool isWide() const { return mapping() && mapping()->isWide(); }
    LensCoefficients allCoefficients() const;

    bool operator==(const Distortion&) const = default;
};

/// What a camera sees, whatever the picture's size in pixels.
struct Lens {
    double fov = 45;                ///< Full vertical angle: 2 atan(height / 2fy).
    glm::dvec2 principalPoint{0.5}; ///< cx / width and cy / height, from the top left.
    double pixelAspect = 1;         ///< fy / fx.
    glm::dvec2 sensor{36, 24};      ///< Millimetres. Only gives meaning to the focal length.
    Distortion distortion;
    /// The focal length over the aperture's diameter. None: a pinhole, through which everything is sharp.
    std::optional<double> fNumber;
    std::optional<double> focusDistance; ///< The depth that is sharp. None: that of what is in the picture's middle.

    /// From intrinsics in pixels, with the first pixel's centre at (0.5, 0.5).
    static Lens fromIntrinsics(const glm::dvec2& focal, const glm::dvec2& principal, const glm::dvec2& size);

    /// The picture's height one metre from the eye: 2 tan(fov / 2).
    double spread() const;
    void setSpread(double spread);

    /// `aspect` is the picture's width over its height, in pixels.
    double horizontalFov(double aspect) const;
    void setHorizontalFov(double degrees, double aspect);

    /// In millimetres, for the largest picture of that aspect that fits on the sensor.
    double focalLength(double aspect) const;
    void setFocalLength(double millimetres, double aspect);

    bool operator==(const Lens&) const = default;
};

} // namespace sightline
