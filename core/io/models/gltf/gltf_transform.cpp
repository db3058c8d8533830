#include "core/io/models/gltf/gltf_transform.h"

#include <algorithm>
#include <array>

namespace sightline {
namespace {

/// Turns pairs of columns until all are square to each other (one-sided Jacobi), and returns the turn.
glm::dmat3 squareUpColumns(glm::dmat3& columns) {
    constexpr double square = 1e-7; // Rotations that were stored as floats stay in one node.
    glm::dmat3 turn(1);
    for (int step = 0; step < 60; ++step) {
        const int a = step % 3;
        const int b = (step + 1) % 3;
        const double aa = glm::dot(columns[a], columns[a]);
        const double bb = glm::dot(columns[b], columns[b]);
        const double ab = glm::dot(columns[a], columns[b]);
        if (std::abs(ab) <= (turn == glm::dmat3(1) ? square : 1e-15) * std::sqrt(aa * bb))
            continue;
        const double angle = (aa == bb ? glm::half_pi<double>() : std::atan(2 * ab / (aa - bb))) / 2;
        glm::dmat3 plane(1);
        plane[a][a] = plane[b][b] = std::cos(angle);
        plane[a][b] = std::sin(angle);
        plane[b][a] = -plane[a][b];
        columns *= plane;
        turn *= plane;
    }
    return turn;
}

/// A right-handed frame along columns that are square to each other, even if some are zero.
glm::dmat3 frameAlong(const glm::dmat3& columns) {
    std::array order{0, 1, 2};
    std::ranges::sort(order, std::greater{}, [&](int axis) { return glm::length(columns[axis]); });
    const auto [first, second, last] = order;
    const double longest = glm::length(columns[first]);
    glm::dmat3 frame(1);
    if (longest == 0)
        return frame;
    frame[first] = columns[first] / longest;
    const glm::dvec3 anyOther = std::abs(frame[first].x) < 0.5 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 1, 0);
    frame[second] = glm::normalize(glm::length(columns[second]) > 1e-14 * longest ? columns[second]
                                                                                  : glm::cross(frame[first], anyOther));
    frame[last] = glm::cross(frame[(last + 1) % 3], frame[(last + 2) % 3]);
    return frame;
}

} // namespace

glm::dmat4 GltfTransform::matrix() const {
    glm::dmat4 matrix = glm::mat4_cast(glm::normalize(glm::dquat(rotation.w, rotation.x, rotation.y, rotation.z)));
    for (int axis = 0; axis < 3; ++axis)
        matrix[axis] *= scale[axis];
    matrix[3] = glm::dvec4(translation, 1);
    return matrix;
}

glm::dvec4 gltfRotationOf(const glm::dmat3& rotation) {
    const glm::dquat turn = glm::normalize(glm::quat_cast(rotation));
    return {turn.x, turn.y, turn.z, turn.w};
}

SplitTransform splitTransform(const glm::dmat4& matrix) {
    glm::dmat3 columns(matrix);
    const glm::dmat3 turn = squareUpColumns(columns);
    const glm::dmat3 frame = frameAlong(columns);
    SplitTransform split{{.translation = matrix[3], .rotation = gltfRotationOf(frame)}};
    for (int axis = 0; axis < 3; ++axis)
        split.outer.scale[axis] = glm::dot(columns[axis], frame[axis]);
    if (turn != glm::dmat3(1))
        split.inner = {.rotation = gltfRotationOf(glm::transpose(turn))};
    return split;
}

} // namespace sightline
