#pragma once

#include "core/scene/node.h"

#include <functional>
#include <span>

// Steps that several formats share on the way from a file's arrays to a Geometry.
namespace sightline {

/// Asks the system for large pages, which it hands out several times faster. Only a hint.
void preferLargePages(void* memory, size_t bytes);

template <typename T>
void reserveLarge(std::vector<T>& values, size_t count) {
    values.reserve(count);
    preferLargePages(values.data(), count * sizeof(T));
}

/// `count` zeroed items.
template <typename T>
std::vector<T> largeVector(size_t count) {
    std::vector<T> values;
    reserveLarge(values, count);
    values.resize(count);
    return values;
}

/// Zero, unless `vertex` is so far out that floats would lose the model's detail.
glm::dvec3 originNear(const glm::dvec3& vertex);
/// The same, in the midst of `count` vertices, whatever a few stray ones or NaNs do.
glm::dvec3 originAmong(size_t count, const std::function<glm::dvec3(size_t)>& vertexAt);

/// Channels from 0 to 1 as bytes.
glm::u8vec4 toColorBytes(const glm::vec4& color);
glm::u8vec4 linearToColorBytes(const glm::vec4& color);
glm::vec4 colorBytesToLinear(const glm::u8vec4& bytes);

/// For a mesh that the file gives no material: clay, or white where that would tint its vertex colours.
std::shared_ptr<const Material> plainMaterialFor(const Geometry& geometry);

/// Renumbers checked `indices` to skip the vertices that none of them names. Returns the old numbers of the vertices
/// that are left, in order; nothing if all are.
std::vector<uint32_t> keepUsedVertices(std::vector<uint32_t>& indices, size_t vertexCount);

/// Keeps these vertices alone, in every attribute. The indices are the caller's concern.
void keepVertices(Geometry& geometry, std::span<const uint32_t> kept);

/// The elements that checked `indices` make of `whole`'s vertices, with only the vertices that they use.
Geometry subsetOf(const Geometry& whole, GeometryKind kind, std::vector<uint32_t> indices);

/// Numbered as in glTF and OpenGL.
enum class PrimitiveMode { Points, Lines, LineLoop, LineStrip, Triangles, TriangleStrip, TriangleFan };

/// A loop, strip or fan as a plain list.
std::vector<uint32_t> unrolledCorners(const std::vector<uint32_t>& chain, PrimitiveMode mode);

/// Appends a copy of a vertex, and returns its number.
uint32_t copyVertex(Geometry& geometry, uint32_t vertex);

/// Fills one attribute of indexed `geometry` from `valueAt(corner)`, copying the vertices whose corners disagree.
template <typename T, typename ValueAt>
void assignByCorner(Geometry& geometry, std::vector<T>& attribute, const ValueAt& valueAt) {
    constexpr uint32_t unset = ~0U;
    constexpr int mostTries = 16;
    attribute.assign(geometry.positions.size(), T(0));
    std::vector<uint32_t> nextCopy(attribute.size(), unset); // A vertex and its copies form a ring.
    for (size_t corner = 0; corner < geometry.indices.size(); ++corner) {
        const uint32_t first = geometry.indices[corner];
        const T value = valueAt(corner);
        if (nextCopy[first] == unset) {
            nextCopy[first] = first;
            attribute[first] = value;
        }
        uint32_t vertex = first;
        for (int tries = 0; tries < mostTries && attribute[vertex] != value && nextCopy[vertex] != first; ++tries)
            vertex = nextCopy[vertex];
        if (attribute[vertex] != value) {
            vertex = copyVertex(geometry, first);
            attribute[vertex] = value;
            nextCopy.push_back(nextCopy[first]);
            nextCopy[first] = vertex;
        }
        geometry.indices[corner] = vertex;
    }
}

/// Gives indexed triangles normals that are smooth over gentle bends and crisp at hard edges.
void addNormals(Geometry& geometry);
/// The same, where the file gives each triangle a smoothing group. Those of group zero are flat.
void addNormals(Geometry& geometry, std::span<const uint32_t> groups);

/// Replaces `triangles` with the corners, counted within `polygon`, of triangles that cover it. It may be concave.
void triangulate(std::span<const glm::dvec3> polygon, std::vector<uint32_t>& triangles);

} // namespace sightline
