#pragma once

#include "pose.h"

#include <array>
#include <string_view>

namespace sightline {

/// The side that a 2D camera looks from. Front is the classic 2D camera: the XY plane.
enum class Plane { Front, Back, Right, Left, Top, Bottom };

inline constexpr std::array<std::string_view, 6> planeNames{"front", "back", "right", "left", "top", "bottom"};

Angles anglesOf(Plane plane);

/// The plane whose view direction is closest to `front`.
Plane nearestPlane(const glm::dvec3& front, const glm::dvec3& worldUp);

/// The edges of a 2D picture, in metres from the world's origin along the picture's own axes.
struct Extents {
    double left = -1;
    double right = 1;
    double bottom = -1;
    double top = 1;

    double aspect() const { return (right - left) / (top - bottom); }
};

/// An orthographic camera that faces one of six planes.
struct Ortho2d {
    Plane plane = Plane::Front;
    glm::dvec3 center{0};
    double height = 2; ///< Metres that the picture spans from top to bottom.
    double rotation = 0;

    Pose pose(const glm::dvec3& worldUp) const;

    Extents extents(double aspect, const glm::dvec3& worldUp) const;
    /// Takes centre and height from the extents. Squares stay square: the width is the picture's to give.
    void setExtents(const Extents& extents, const glm::dvec3& worldUp);

    bool operator==(const Ortho2d&) const = default;
};

/// Moves the camera by metres along the picture's right and up, at any rotation.
void pan(Ortho2d& camera, const glm::dvec2& metres, const glm::dvec3& worldUp);

/// Scales the height by `factor` about `anchor`, which keeps its place in the picture.
void zoom(Ortho2d& camera, double factor, const glm::dvec3& anchor, const glm::dvec3& worldUp);

} // namespace sightline
