#pragma once

#include "core/camera/box.h"

#include <glm/ext/vector_uint4_sized.hpp>

#include <array>
#include <cstdint>
#include <vector>

namespace sightline {

/// The value is the number of vertices in one element.
enum class Topology { Points = 1, Lines = 2, Triangles = 3 };

/// Vertices and how they connect. Never changed once it is shared, so its address identifies it in caches.
/// Every attribute is either empty or as long as `positions`.
struct Geometry {
    Topology topology = Topology::Triangles;
    glm::dvec3 origin{0};                      ///< Keeps floats exact at map coordinates.
    std::vector<glm::vec3> positions;          ///< Offsets from `origin`.
    std::vector<glm::vec3> normals;            ///< None: triangles are shaded flat, lines and points unlit.
    std::array<std::vector<glm::vec2>, 2> uvs; ///< (0, 0) is an image's top left.
    std::vector<glm::u8vec4> colors;           ///< sRGB, with linear alpha.
    std::vector<uint32_t> indices;             ///< None: the vertices in order. Front faces are counter-clockwise.
    Box bounds;                                ///< Tight, with `origin` added. Set by updateBounds.

    size_t cornerCount() const { return indices.empty() ? positions.size() : indices.size(); }
    size_t elementCount() const { return cornerCount() / static_cast<size_t>(topology); }
    uint32_t vertexAt(size_t corner) const { return indices.empty() ? static_cast<uint32_t>(corner) : indices[corner]; }

    void updateBounds();
};

/// Exact bounds after a transform, where Box::transformed only gives a box that is large enough.
Box tightBounds(const Geometry& geometry, const glm::dmat4& transform);

} // namespace sightline
