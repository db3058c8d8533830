#include "core/lod/kinds/triangles/simplify.h"

#include "core/lod/kinds/triangles/surface_fit.h"

#include <meshoptimizer.h>

#include <numeric>

namespace sightline {
namespace {

static_assert(3 * largestSimplified <= Submesh::exactUpTo);

Geometry withoutUnusedVertices(const Geometry& mesh) {
    std::vector<uint32_t> all(mesh.elementCount());
    std::iota(all.begin(), all.end(), 0U);
    Submesh submesh;
    submesh.assign(mesh, all);
    Geometry result;
    append(result, mesh, submesh);
    return result;
}

/// The mesh's indices, with one name for all the vertices that are alike.
std::vector<uint32_t> weldedIndices(const Geometry& mesh, Seams seams) {
    std::vector<meshopt_Stream> streams;
    const auto compare = [&](const auto& attribute) {
        if (!attribute.empty())
            streams.push_back({attribute.data(), sizeof(attribute[0]), sizeof(attribute[0])});
    };
    compare(mesh.positions);
    compare(mesh.uvs[0]);
    compare(mesh.uvs[1]);
    if (seams == Seams::Keep) {
        compare(mesh.normals);
        compare(mesh.colors);
    }
    std::vector<uint32_t> indices(mesh.indices.size());
    meshopt_generateShadowIndexBufferMulti(indices.data(), mesh.indices.data(), indices.size(), mesh.positions.size(),
                                           streams.data(), streams.size());
    return indices;
}

/// A sheet that is modelled once for each side looks closed, though it has a border. Its vertices are those whose
/// faces cancel out. They get two more copies, which is how meshoptimizer 0.18 is told to leave a vertex alone.
std::vector<glm::vec3> positionsWithSheetsPinned(const Geometry& mesh) {
    std::vector<uint32_t> places(mesh.indices.size());
    meshopt_generateShadowIndexBuffer(places.data(), mesh.indices.data(), places.size(), mesh.positions.data(),
                                      mesh.positions.size(), sizeof(glm::vec3), sizeof(glm::vec3));
    std::vector<glm::vec4> sums(mesh.positions.size(), glm::vec4(0));
    for (size_t triangle = 0; triangle < mesh.elementCount(); ++triangle) {
        const glm::vec3 normal = areaNormal(mesh, triangle);
        for (size_t k = 0; k < 3; ++k)
            sums[places[3 * triangle + k]] += glm::vec4(normal, glm::length(normal));
    }
    std::vector<glm::vec3> positions = mesh.positions;
    for (size_t vertex = 0; vertex < sums.size(); ++vertex)
        if (glm::length(glm::vec3(sums[vertex])) < 1e-3F * sums[vertex].w)
            positions.insert(positions.end(), 2, mesh.positions[vertex]);
    return positions;
}

} // namespace

Simplified simplify(const Geometry& geometry, std::span<const uint32_t> triangles, float share, Seams seams) {
    Submesh submesh;
    submesh.assign(geometry, triangles);
    Geometry fine;
    append(fine, geometry, submesh);

    Geometry coarse = fine;
    coarse.indices = weldedIndices(fine, seams);
    if (seams == Seams::Dissolve)
        coarse.normals.clear();
    coarse = withoutUnusedVertices(coarse);
    const std::vector<uint32_t> welded = coarse.indices;

    const std::vector<glm::vec3> positions = positionsWithSheetsPinned(coarse);
    const auto target = static_cast<size_t>(share * static_cast<float>(triangles.size()));
    float error = 0;
    std::vector<uint32_t> kept(welded.size());
    kept.resize(meshopt_simplify(kept.data(), welded.data(), welded.size(), &positions[0].x, positions.size(),
                                 sizeof(glm::vec3), 3 * target, 1, meshopt_SimplifyLockBorder, &error));
    coarse.indices.resize(kept.size());
    meshopt_optimizeVertexCacheFifo(coarse.indices.data(), kept.data(), kept.size(), positions.size(), 32);

    Loss loss = fitSurface(coarse, fine, welded);
    loss.farthest =
        std::max(loss.farthest, error * meshopt_simplifyScale(&positions[0].x, positions.size(), sizeof(glm::vec3)));
    return {withoutUnusedVertices(coarse), loss};
}

} // namespace sightline
