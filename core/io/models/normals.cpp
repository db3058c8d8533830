#include "core/io/models/mesh_building.h"
#include "core/support/parallel.h"

#include <algorithm>
#include <mutex>
#include <numeric>

namespace sightline {
namespace {

// Faces that meet at more than 40 degrees have a hard edge between them.
constexpr float creaseCosine = 0.766F;
constexpr float halfCreaseCosine = 0.94F;
constexpr size_t normalsAtOnce = size_t{1} << 17;

/// As long as twice the area of the triangle that holds this corner.
glm::vec3 areaNormalAt(const Geometry& geometry, size_t corner) {
    const uint32_t* triangle = &geometry.indices[corner - corner % 3];
    const glm::vec3 first = geometry.positions[triangle[0]];
    return glm::cross(geometry.positions[triangle[1]] - first, geometry.positions[triangle[2]] - first);
}

glm::vec3 unitOrZero(const glm::vec3& vector) {
    const double length = glm::length(glm::dvec3(vector)); // The square of a tiny area is below a float's range.
    return length > 0 ? glm::vec3(glm::dvec3(vector) * (1 / length)) : glm::vec3(0);
}

/// By vertex: whether a face leans from its normal by half a crease, as one of any two across a hard edge must.
std::vector<bool> verticesOnHardEdges(const Geometry& geometry) {
    std::vector<bool> hard;
    std::mutex mutex;
    parallelFor(geometry.indices.size(), 3 * normalsAtOnce, [&](size_t begin, size_t end) {
        std::vector<uint32_t> found;
        for (size_t first = begin; first < end; first += 3) {
            const glm::vec3 face = areaNormalAt(geometry, first);
            const float least = halfCreaseCosine * glm::length(face);
            for (size_t corner = first; corner < first + 3; ++corner)
                if (glm::dot(face, geometry.normals[geometry.indices[corner]]) < least)
                    found.push_back(geometry.indices[corner]);
        }
        const std::scoped_lock lock(mutex);
        if (!found.empty())
            hard.resize(geometry.positions.size());
        for (const uint32_t vertex : found)
            hard[vertex] = true;
    });
    return hard;
}

/// Sorts the corners round one vertex into smooth groups, and gives each group a vertex of its own.
void splitAtHardEdges(Geometry& geometry, uint32_t vertex, std::span<const uint32_t> corners) {
    constexpr size_t mostGroupsTried = 16;
    std::vector<uint32_t> groups;
    for (const uint32_t corner : corners) {
        const glm::vec3 face = areaNormalAt(geometry, corner);
        const glm::vec3 direction = unitOrZero(face);
        if (direction == glm::vec3(0))
            continue;
        const auto recent = std::span(groups).last(std::min(groups.size(), mostGroupsTried));
        const auto similar = std::ranges::find_if(recent, [&](uint32_t group) {
            return glm::dot(unitOrZero(geometry.normals[group]), direction) > creaseCosine;
        });
        if (similar != recent.end()) {
            geometry.indices[corner] = *similar;
            geometry.normals[*similar] += face;
        } else {
            groups.push_back(groups.empty() ? vertex : copyVertex(geometry, vertex));
            geometry.indices[corner] = groups.back();
            geometry.normals[groups.back()] = face;
        }
    }
    for (const uint32_t group : groups)
        geometry.normals[group] = unitOrZero(geometry.normals[group]);
}

void splitHardVertices(Geometry& geometry, const std::vector<bool>& hard) {
    std::vector<uint32_t> ends(hard.size() + 1); // A counting sort of the corners by vertex.
    for (const uint32_t vertex : geometry.indices)
        if (hard[vertex])
            ++ends[vertex + 1];
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    std::vector<uint32_t> corners(ends.back());
    for (uint32_t corner = 0; corner < geometry.indices.size(); ++corner)
        if (hard[geometry.indices[corner]])
            corners[ends[geometry.indices[corner]]++] = corner;
    for (uint32_t vertex = 0, begin = 0; vertex < hard.size(); begin = ends[vertex++])
        if (hard[vertex])
            splitAtHardEdges(geometry, vertex, std::span(corners).subspan(begin, ends[vertex] - begin));
}

void addSmoothNormals(Geometry& geometry) {
    geometry.normals = largeVector<glm::vec3>(geometry.positions.size());
    for (size_t first = 0; first < geometry.indices.size(); first += 3) {
        const glm::vec3 face = areaNormalAt(geometry, first);
        for (size_t corner = first; corner < first + 3; ++corner)
            geometry.normals[geometry.indices[corner]] += face;
    }
    parallelFor(geometry.normals.size(), normalsAtOnce, [&](size_t begin, size_t end) {
        for (size_t vertex = begin; vertex < end; ++vertex)
            geometry.normals[vertex] = unitOrZero(geometry.normals[vertex]);
    });
}

} // namespace

void addNormals(Geometry& geometry) {
    addSmoothNormals(geometry);
    if (const std::vector<bool> hard = verticesOnHardEdges(geometry); !hard.empty())
        splitHardVertices(geometry, hard);
}

void addNormals(Geometry& geometry, std::span<const uint32_t> groups) {
    // The normals first hold the groups, so that each group gets vertices of its own.
    assignByCorner(geometry, geometry.normals, [&](size_t corner) {
        const uint32_t group = groups[corner / 3];
        return group == 0 ? unitOrZero(areaNormalAt(geometry, corner)) : glm::vec3(2, group >> 16, group & 0xffff);
    });
    addSmoothNormals(geometry);
}

} // namespace sightline
