#pragma once

#include "core/scene/render_scene.h"

#include <glm/ext/vector_uint3_sized.hpp>

// The points that go with cameras, from which a splat trainer starts.
namespace sightline {

struct SparsePoint {
    glm::dvec3 position{0};
    glm::u8vec3 color{0}; ///< sRGB.
};

/// Every `stride`-th point of a point cloud, in the world. Other geometry has none.
std::vector<SparsePoint> sparsePointsOf(const Instance& instance, size_t stride = 1);

/// Binary, with float positions and 8-bit colours: the form that every trainer reads.
std::string formatSparsePly(const std::vector<SparsePoint>& points);

} // namespace sightline
