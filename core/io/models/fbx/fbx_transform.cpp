#include "core/io/models/fbx/fbx_transform.h"

#include "core/camera/pose.h"

#include <glm/gtc/matrix_transform.hpp>

namespace sightline {
namespace {

glm::dmat3 fbxRotation(const glm::dvec3& degrees, const FbxRotationOrder& order = fbxXyz) {
    glm::dmat3 rotation(1);
    for (const int axis : order)
        if (degrees[axis] != 0)
            rotation = rotationAbout(glm::dmat3(1)[axis], degrees[axis]) * rotation;
    return rotation;
}

/// Never quite flat, so that it can be undone.
glm::dvec3 invertibleScale(const glm::dvec3& scale) {
    constexpr double least = 1e-9;
    return glm::mix(scale, glm::dvec3(least), glm::lessThan(glm::abs(scale), glm::dvec3(least)));
}

} // namespace

FbxRotationOrder fbxRotationOrderOf(const FbxProperties& node) {
    constexpr std::array<FbxRotationOrder, 6> orders{
        {{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}}};
    const auto number = static_cast<size_t>(node.integer("RotationOrder"));
    return number < orders.size() ? orders[number] : fbxXyz;
}

FbxTransform::FbxTransform(const FbxProperties& node)
    : translation(node.vector("Lcl Translation")), rotation(node.vector("Lcl Rotation")),
      scaling(node.vector("Lcl Scaling", 1)), rotationOffset(node.vector("RotationOffset")),
      rotationPivot(node.vector("RotationPivot")), scalingOffset(node.vector("ScalingOffset")),
      scalingPivot(node.vector("ScalingPivot")) {
    if (node.integer("RotationActive", 1) != 0 && node.integer("RotationSpaceForLimitOnly") == 0) {
        preRotation = node.vector("PreRotation");
        postRotation = node.vector("PostRotation");
        order = fbxRotationOrderOf(node);
    }
    if (const int64_t mode = node.integer("InheritType", 1); mode == 0 || mode == 2)
        inherit = static_cast<Inherit>(mode);
    geometric = glm::scale(glm::dmat4(fbxRotation(node.vector("GeometricRotation"))),
                           invertibleScale(node.vector("GeometricScaling", 1)));
    geometric[3] = glm::dvec4(node.vector("GeometricTranslation"), 1);
}

FbxPlacement FbxPlacement::child(const FbxTransform& transform) const {
    using enum FbxTransform::Inherit;
    const glm::dmat3 turn = fbxRotation(transform.preRotation) * fbxRotation(transform.rotation, transform.order) *
                            glm::transpose(fbxRotation(transform.postRotation));
    const glm::dvec3 scaledOrigin = transform.scalingOffset + transform.scalingPivot * (1.0 - transform.scaling);
    const glm::dvec3 origin = transform.translation + transform.rotationOffset + transform.rotationPivot +
                              turn * (scaledOrigin - transform.rotationPivot);

    FbxPlacement placed;
    // The parent's scale always moves the child's origin. Unless it is plainly inherited, it is taken back from the
    // rest.
    glm::dvec3 takenBack(1);
    if (transform.inherit != Plainly) {
        takenBack = invertibleScale(scale);
        placed.inherited = transform.inherit == NoScale ? inherited : scale;
    }
    placed.scale = placed.inherited * transform.scaling;
    for (int axis = 0; axis < 3; ++axis)
        placed.local[axis] = glm::dvec4(turn[axis] * (placed.scale[axis] / takenBack), 0);
    placed.local[3] = glm::dvec4(origin, 1);
    placed.world = world * placed.local;
    return placed;
}

} // namespace sightline
