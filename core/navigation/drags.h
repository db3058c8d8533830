#pragma once

#include "core/camera/projection.h"

namespace sightline {

enum class Drag {
    Orbit,
    Pan,
    Dolly,
    Rotate, ///< A 2D camera, about the middle of the pane.
    Look,
};

/// How things stood when a drag began. Each moment of the drag is computed from this, so error does not build up.
struct Grab {
    Camera camera;
    Projection view;
    glm::dvec2 pixel{0};
    glm::dvec3 point{0}; ///< What is held: the pivot.
};

/// The camera once the pointer has come to `pixel`.
Camera dragged(Drag drag, const Grab& grab, const glm::dvec2& pixel, const FpsControls& controls);

/// What so many notches of the wheel, away from the user, multiply a distance by.
double zoomFactor(double notches);

} // namespace sightline
