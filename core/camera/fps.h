#pragma once

#include "pose.h"

#include <optional>

namespace sightline {

/// A first-person camera: a place and three angles.
struct Fps {
    glm::dvec3 position{0};
    double yaw = 0;
    double pitch = 0;
    double roll = 0;

    static Fps lookingAt(const glm::dvec3& eye, const glm::dvec3& point, const glm::dvec3& worldUp);

    Pose pose(const glm::dvec3& worldUp) const;

    bool operator==(const Fps&) const = default;
};

/// How an FPS camera answers the hand.
struct FpsControls {
    double speed = 2.5;                    ///< Metres a second.
    double sensitivity = 0.1;              ///< Degrees a pixel.
    std::optional<double> pitchLimit = 89; ///< None: the camera loops over the top.
    bool invertY = false;
    bool elevateAlongOwnUp = false;
    glm::dvec2 zoomRange{1, 45}; ///< The narrowest and widest field of view that the wheel reaches.

    bool operator==(const FpsControls&) const = default;
};

/// Where the user wants to go, each from -1 to 1.
struct MoveIntent {
    double forward = 0;
    double right = 0;
    double up = 0;
};

/// Advances, strafes and elevates at `controls.speed` for `seconds`; no faster on diagonals.
void move(Fps& camera, const MoveIntent& intent, double seconds, const FpsControls& controls,
          const glm::dvec3& worldUp);

/// Turns by a mouse motion (x right, y down). A pitch already past the limit can only come back.
void look(Fps& camera, const glm::dvec2& pixels, const FpsControls& controls);

/// The field of view after turning the wheel: one degree narrower for each notch. Widens the range to hold `fov`.
double zoomedFov(double fov, double notches, const FpsControls& controls);

} // namespace sightline
