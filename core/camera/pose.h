#pragma once

#include <glm/glm.hpp>

// Everywhere: right-handed, column vectors, metres, degrees. A camera looks down its own -Z, with +X right and +Y up.
namespace sightline {

inline constexpr glm::dvec3 yUp{0, 1, 0};
inline constexpr glm::dvec3 zUp{0, 0, 1};

/// Where a camera stands and how it is turned: camera to world.
struct Pose {
    glm::dvec3 position{0};
    glm::dmat3 rotation{1}; ///< Columns: right, up, back.

    glm::dvec3 right() const { return rotation[0]; }
    glm::dvec3 up() const { return rotation[1]; }
    glm::dvec3 front() const { return -rotation[2]; }
    glm::dmat4 worldMatrix() const;
    glm::dmat4 viewMatrix() const;

    /// From a camera-to-world matrix. Scale, shear and mirroring are dropped; front and up are kept.
    static Pose fromWorldMatrix(const glm::dmat4& matrix);

    bool operator==(const Pose&) const = default;
};

/// Yaw 0 faces -Z when Y is up. Positive yaw turns left, pitch looks up, roll is counter-clockwise from behind.
struct Angles {
    double yaw = 0;
    double pitch = 0;
    double roll = 0;
};

/// U: the shortest rotation from +Y to the unit vector `worldUp`; for -Y, half a turn about X.
glm::dmat3 upRotation(const glm::dvec3& worldUp);

/// A right-handed turn about a unit axis. Multiples of 90 degrees are exact.
glm::dmat3 rotationAbout(const glm::dvec3& axis, double degrees);

/// U * Ry(yaw) * Rx(pitch) * Rz(roll).
glm::dmat3 rotationOf(const Angles& angles, const glm::dvec3& worldUp);

/// The inverse of rotationOf, with pitch in [-90, 90]. Straight up or down, the turn is all yaw.
Angles anglesOf(const glm::dmat3& rotation, const glm::dvec3& worldUp);

/// Yaw and pitch of a direction of any length. Straight up or down, the yaw is `poleYaw`.
Angles anglesTowards(const glm::dvec3& direction, const glm::dvec3& worldUp, double poleYaw = 0);

/// The same angle in (-180, 180].
double wrapDegrees(double degrees);

/// Where yaw 0 points and which way it grows, in other people's code.
enum class YawConvention {
    FromMinusZ, ///< Sightline, three.js, Godot
    FromPlusX,  ///< LearnOpenGL
    FromPlusZ,
};

double yawInConvention(double yaw, YawConvention convention);
double yawFromConvention(double yaw, YawConvention convention);

} // namespace sightline
