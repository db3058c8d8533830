#pragma once

#include "core/io/models/fbx/fbx_document.h"

#include <array>

namespace sightline {

/// The axes of an Euler rotation, in the order in which it turns about them.
using FbxRotationOrder = std::array<int, 3>;
inline constexpr FbxRotationOrder fbxXyz{0, 1, 2};

/// What a node's "RotationOrder" stands for.
FbxRotationOrder fbxRotationOrderOf(const FbxProperties& node);

/// The links of a node's transform. A point goes through them from right to left:
///
///     translation * rotationOffset * rotationPivot * preRotation * rotation * postRotation⁻¹ * rotationPivot⁻¹ *
///     scalingOffset * scalingPivot * scaling * scalingPivot⁻¹ * geometric
struct FbxTransform {
    explicit FbxTransform(const FbxProperties& node);

    /// What becomes of the parent's own scaling.
    enum class Inherit {
        ScaleAfterRotation, ///< "RrSs": it acts along the child's axes, so nothing shears.
        Plainly,            ///< "RSrs"
        NoScale,            ///< "Rrs", Maya's segment scale compensation.
    };

    glm::dvec3 translation;
    glm::dvec3 rotation; ///< Degrees.
    glm::dvec3 scaling;
    glm::dvec3 rotationOffset;
    glm::dvec3 rotationPivot;
    glm::dvec3 scalingOffset;
    glm::dvec3 scalingPivot;
    glm::dvec3 preRotation{0};
    glm::dvec3 postRotation{0};
    FbxRotationOrder order = fbxXyz;
    Inherit inherit = Inherit::Plainly;
    glm::dmat4 geometric{1}; ///< Moves the node's mesh, camera or light, but not its children. Has an inverse.
};

/// A node in its place.
struct FbxPlacement {
    glm::dmat4 local{1};     ///< To its parent's space. Neither of these has the geometric transform.
    glm::dmat4 world{1};     ///< In the file's unit.
    glm::dvec3 inherited{1}; ///< The scale from above that acts along its own axes.
    glm::dvec3 scale{1};     ///< That, times its own.

    FbxPlacement child(const FbxTransform& transform) const;
};

} // namespace sightline
