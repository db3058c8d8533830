#include "core/lod/submesh.h"

#include <algorithm>

namespace sightline {
namespace {

/// Call before the vertices that the corners name are appended.
void appendCorners(Geometry& to, std::span<const uint32_t> corners) {
    const auto base = static_cast<uint32_t>(to.positions.size());
    to.indices.resize(to.indices.size() + corners.size());
    std::ranges::transform(corners, to.indices.end() - std::ssize(corners),
                           [base](uint32_t corner) { return base + corner; });
}

} // namespace

void Submesh::assign(const Geometry& geometry, std::span<const uint32_t> triangles) {
    corners.resize(3 * triangles.size());
    vertices.resize(corners.size());
    uint32_t count = 0;
    uint32_t* corner = corners.data();
    for (const size_t triangle : triangles) {
        for (size_t k = 0; k < 3; ++k) {
            const uint32_t vertex = geometry.vertexAt(3 * triangle + k);
            uint32_t& guess = m_recent[vertex % exactUpTo];
            if (guess >= count || vertices[guess] != vertex) {
                guess = count++;
                vertices[guess] = vertex;
            }
            *corner++ = guess;
        }
    }
    vertices.resize(count);
}

void appendVertices(Geometry& to, const Geometry& from, std::span<const uint32_t> vertices) {
    const auto gather = [&](auto& target, const auto& source) {
        if (source.empty())
            return;
        target.resize(target.size() + vertices.size());
        std::ranges::transform(vertices, target.end() - std::ssize(vertices),
                               [&](uint32_t vertex) { return source[vertex]; });
    };
    forEachAttribute(gather, to, from);
}

void append(Geometry& to, const Geometry& from, const Submesh& submesh) {
    appendCorners(to, submesh.corners);
    appendVertices(to, from, submesh.vertices);
}

void append(Geometry& to, const Geometry& from) {
    appendCorners(to, from.indices);
    const auto copy = [](auto& target, const auto& source) {
        target.insert(target.end(), source.begin(), source.end());
    };
    forEachAttribute(copy, to, from);
}

Geometry emptyLike(const Geometry& geometry) {
    return {.kind = geometry.kind, .origin = geometry.origin};
}

} // namespace sightline
