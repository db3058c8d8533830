#include "core/scene/placement.h"

#include "core/camera/pose.h"

#include <cmath>

namespace sightline {
namespace {

glm::dvec3 withoutRoundingNoise(glm::dvec3 values) {
    for (glm::length_t i = 0; i < 3; ++i) {
        const double round = std::round(values[i] * 1e9) / 1e9 + 0.0;
        if (std::abs(round - values[i]) < 1e-11)
            values[i] = round;
    }
    return values;
}

/// Of the two sets of angles that give a rotation, the one with less about X and Z: a heading about Y stays one.
glm::dvec3 eulerDegreesOf(const glm::dmat3& m) {
    const double cosY = std::hypot(m[0].x, m[0].y);
    const double y = std::atan2(-m[0].z, cosY);
    if (cosY < 1e-9)
        return glm::degrees(glm::dvec3(std::atan2(-m[2].y, m[1].y), y, 0));
    glm::dvec3 angles = glm::degrees(glm::dvec3(std::atan2(m[1].z, m[2].z), y, std::atan2(m[0].y, m[0].x)));
    if (std::abs(angles.x) + std::abs(angles.z) > 270 + 1e-9)
        angles = {angles.x + 180, 180 - angles.y, angles.z + 180};
    return {wrapDegrees(angles.x), wrapDegrees(angles.y), wrapDegrees(angles.z)};
}

} // namespace

Placement Placement::of(const glm::dmat4& matrix) {
    glm::dmat4 turned = matrix;
    glm::dvec3 scale{glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2])};
    if (glm::determinant(glm::dmat3(matrix)) < 0) {
        glm::length_t mirrored = 0; // The axis that points most nearly backwards needs the least turning.
        for (glm::length_t axis = 1; axis < 3; ++axis)
            if (matrix[axis][axis] / scale[axis] < matrix[mirrored][mirrored] / scale[mirrored])
                mirrored = axis;
        scale[mirrored] *= -1;
        turned[mirrored] *= -1;
    }
    const Pose pose = Pose::fromWorldMatrix(turned);
    return {pose.position, withoutRoundingNoise(eulerDegreesOf(pose.rotation)), withoutRoundingNoise(scale)};
}

glm::dmat4 Placement::matrix() const {
    const glm::dmat3 turn =
        rotationAbout(zUp, rotation.z) * rotationAbout(yUp, rotation.y) * rotationAbout({1, 0, 0}, rotation.x);
    return Pose{position, {turn[0] * scale.x, turn[1] * scale.y, turn[2] * scale.z}}.worldMatrix();
}

} // namespace sightline
