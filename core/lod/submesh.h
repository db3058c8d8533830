#pragma once

#include "core/scene/geometry.h"

#include <span>

namespace sightline {

/// Some of a geometry's triangles, with their vertices numbered afresh in the order of first use.
struct Submesh {
    std::vector<uint32_t> vertices; ///< What each is called in the geometry.
    std::vector<uint32_t> corners;  ///< Into `vertices`.

    /// Takes time for the triangles only, however large the geometry. In return, a vertex may be listed twice if the
    /// geometry has more than `exactUpTo` of them.
    void assign(const Geometry& geometry, std::span<const uint32_t> triangles);

    static constexpr uint32_t exactUpTo = 8192;

private:
    std::vector<uint32_t> m_recent = std::vector<uint32_t>(exactUpTo); ///< Guesses into `vertices`; never cleared.
};

/// Both geometries have the same attributes, unless `to` has no vertices yet.
void appendVertices(Geometry& to, const Geometry& from, std::span<const uint32_t> vertices);
void append(Geometry& to, const Geometry& from, const Submesh& submesh);
void append(Geometry& to, const Geometry& from);

/// Perpendicular to a triangle, and twice as long as its area.
inline glm::vec3 areaNormal(const Geometry& mesh, size_t triangle) {
    const auto corner = [&](size_t k) { return mesh.positions[mesh.vertexAt(3 * triangle + k)]; };
    return glm::cross(corner(1) - corner(0), corner(2) - corner(0));
}

/// A geometry of the same kind and origin, with nothing in it.
Geometry emptyLike(const Geometry& geometry);

} // namespace sightline
