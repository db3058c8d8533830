#pragma once

#include "core/camera/projection.h"

#include <optional>
#include <vector>

namespace sightline {

enum class GizmoKind { Move, Rotate, Scale };

/// Where a gizmo stands. Its size is in pixels, so each view has its own.
struct Gizmo {
    static constexpr double pixels = 92; ///< From the pivot to the end of an arrow.
    static constexpr double ring = 0.9;  ///< Radii, in arrows.
    static constexpr double outerRing = 1.12;

    GizmoKind kind = GizmoKind::Move;
    glm::dvec3 pivot{0};
    glm::dmat3 axes{1};
    glm::dvec3 stretch{1}; ///< Scale handles go with the hand.

    /// The length in the world that is drawn `pixels` long.
    double sizeIn(const Projection& view) const { return pixels * view.metresPerPixelAt(pivot); }
};

/// A part of a gizmo that can be grabbed.
struct Handle {
    enum class Kind {
        Axis,  ///< Along an axis, or round it.
        Plane, ///< Across an axis.
        Free,  ///< In the picture's plane, round the view's axis, or in every direction alike.
    };

    Kind kind = Kind::Free;
    int axis = 0;

    bool operator==(const Handle&) const = default;
};

/// A handle in the pixels of one view.
struct HandleShape {
    Handle handle;
    std::vector<glm::dvec2> line;  ///< Open, unless it ends where it begins.
    std::vector<glm::dvec2> solid; ///< A convex polygon.
    double opacity = 1;            ///< Handles fade as they turn edge-on.
    double depth = 0;
};

/// From back to front. Handles that are seen edge-on are left out, and all if the pivot is not in front of the eye.
std::vector<HandleShape> shapesOf(const Gizmo& gizmo, const Projection& view);

std::optional<Handle> handleAt(const std::vector<HandleShape>& shapes, const glm::dvec2& pixel);

/// Points from `center + arm`, turning by `degrees` about a unit axis at right angles to the arm.
std::vector<glm::dvec3> arcOf(const glm::dvec3& center, const glm::dvec3& arm, const glm::dvec3& axis, double degrees);

} // namespace sightline
