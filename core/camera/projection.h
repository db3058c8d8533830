#pragma once

#include "view.h"

#include <vector>

namespace sightline {

/// How one picture maps to the world, through the camera's lens: pixel to ray, and point to pixel.
/// Pixels and depth are counted as in View. The lens's field is the directions that it gives a place in the picture.
class Projection : private View {
public:
    Projection() = default;
    /// The lens is ignored if the pinhole is orthographic.
    Projection(const View& pinhole, const Distortion& lens = {});

    using View::depthOf;
    using View::farClip;
    using View::metresPerPixel; ///< On the axis.
    using View::nearClip;
    using View::orthographic;
    using View::pose;
    using View::size;

    /// Starts on the near plane. None for a pixel outside the lens's field.
    std::optional<Ray> ray(const glm::dvec2& pixel) const;
    /// For a pixel outside the lens's field, a point on the rim of the field.
    glm::dvec3 unproject(const glm::dvec2& pixel, double depth) const;

    /// None for a point outside the lens's field, such as one behind the eye. The pixel may lie outside the picture.
    std::optional<glm::dvec2> pixelOf(const glm::dvec3& point) const;
    /// The same, for a point that is known to be in the field.
    glm::dvec2 project(const glm::dvec3& point) const;
    /// The unit vector from a point back along the ray that sees it.
    glm::dvec3 towardsEye(const glm::dvec3& point) const;

    /// A rectangle of this picture as a picture of its own: a tile, or, reaching outside, a margin.
    Projection cropped(const glm::dvec2& corner, const glm::dvec2& newSize) const;
    /// The same picture with `factor` times as many pixels each way.
    Projection scaled(double factor) const;

    /// The picture without its lens: what K and the projection matrix describe.
    const View& pinhole() const { return *this; }
    bool isPinhole() const { return m_mapping == nullptr; }
    /// A pinhole that has the same ray at this pixel.
    View pinholeAt(const glm::dvec2& pixel) const;
    /// Pinholes of one size, at most `largestSide`, that together show all that the picture does; just pinhole() if
    /// that is the picture. Every crop of a picture gets pinholes with the same pixels, in the same 2 x 2 blocks.
    std::vector<View> coveringPinholes(int largestSide) const;
    /// The corner of a pixel, near the principal point, that is the same one in every crop of a picture.
    glm::dvec2 anchorPixel() const { return glm::floor(principal + 0.25); }

    bool operator==(const Projection&) const = default;

private:
    /// With the axes of LensMapping. None outside the field.
    std::optional<glm::dvec3> directionAt(const glm::dvec2& pixel) const;
    glm::dvec3 directionOf(const glm::dvec3& point) const;
    bool inField(const glm::dvec3& direction) const;
    /// Where pinhole() shows what this shows at a pixel, or at the rim of the field.
    glm::dvec2 undistorted(const glm::dvec2& pixel) const;

    const LensMapping* m_mapping = nullptr; ///< Null for a pinhole.
    LensCoefficients m_coefficients{};
    glm::dvec2 m_rim{1, 0}; ///< The sine and cosine of the angle from the axis at which the field ends.
};

/// Automatic clip distances are fitted so that nothing in `scene` is cut off.
Projection projectionOf(const Camera& camera, const glm::dvec2& size, const Box& scene = {});

} // namespace sightline
