#pragma once

#include <glm/gtc/quaternion.hpp>

#include <optional>

namespace sightline {

/// A node's transform as glTF wants it, which has no room for shear: translation * rotation * scale.
struct GltfTransform {
    glm::dvec3 translation{0};
    glm::dvec4 rotation{0, 0, 0, 1}; ///< A quaternion, scalar last.
    glm::dvec3 scale{1};

    glm::dmat4 matrix() const;
};

glm::dvec4 gltfRotationOf(const glm::dmat3& rotation);

/// Any affine matrix is `outer * inner`, where `inner` is a rotation that only shear needs.
struct SplitTransform {
    GltfTransform outer;
    std::optional<GltfTransform> inner;
};

SplitTransform splitTransform(const glm::dmat4& matrix);

} // namespace sightline
