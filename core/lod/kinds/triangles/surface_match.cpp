#include "core/lod/kinds/triangles/surface_match.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace sightline {
namespace {

/// Finds the nearest place on a mesh by walking there from a triangle that is close.
class SurfaceWalker {
public:
    explicit SurfaceWalker(const Geometry& mesh) : m_indices(mesh.indices), m_fanStarts(mesh.positions.size() + 1) {
        for (size_t triangle = 0; triangle < mesh.elementCount(); ++triangle)
            m_frames.push_back(frameOf(mesh, triangle));
        for (const uint32_t vertex : m_indices)
            ++m_fanStarts[vertex];
        std::partial_sum(m_fanStarts.begin(), m_fanStarts.end(), m_fanStarts.begin());
        m_fans.resize(m_indices.size());
        for (uint32_t corner = 0; corner < m_indices.size(); ++corner)
            m_fans[--m_fanStarts[m_indices[corner]]] = corner / 3;
    }

    MeshPlace nearest(const glm::vec3& point, uint32_t start) {
        Candidate best = candidate(point, start);
        for (uint32_t from = ~start; from != best.place.triangle && !best.inside;) {
            // The way leads over an edge of the corner that weighs most.
            from = best.place.triangle;
            const glm::vec3 w = best.place.weights;
            const uint32_t vertex = m_indices[3 * from + (w.x >= w.y && w.x >= w.z ? 0 : w.y >= w.z ? 1 : 2)];
            for (uint32_t i = m_fanStarts[vertex]; i < m_fanStarts[vertex + 1] && !best.inside; ++i)
                if (const Candidate other = candidate(point, m_fans[i]); other.distance < best.distance)
                    best = other;
        }
        // A walk can end in a fold. A result far worse than any before is worth a look at every triangle.
        if (best.distance > 2 * m_worst) {
            for (uint32_t triangle = 0; triangle < m_frames.size(); ++triangle)
                if (const Candidate other = candidate(point, triangle); other.distance < best.distance)
                    best = other;
            m_worst = std::max(m_worst, best.distance);
        }
        return best.place;
    }

private:
    struct Frame {
        std::array<glm::vec3, 3> corners;
        /// To the weights of the second and third corner, and the height above the plane. None without an area.
        std::optional<glm::mat3> toLocal;
    };

    struct Candidate {
        MeshPlace place;
        float distance = 0; ///< Squared.
        bool inside = false;
    };

    static Frame frameOf(const Geometry& mesh, size_t triangle) {
        const auto corner = [&](size_t k) { return mesh.positions[mesh.indices[3 * triangle + k]]; };
        Frame frame{{corner(0), corner(1), corner(2)}};
        const glm::vec3 u = corner(1) - corner(0);
        const glm::vec3 v = corner(2) - corner(0);
        if (const float area = glm::length(glm::cross(u, v)); std::isnormal(area)) {
            const glm::vec3 normal = glm::cross(u, v) / area;
            frame.toLocal =
                glm::transpose(glm::mat3(glm::cross(v, normal) / area, glm::cross(normal, u) / area, normal));
        }
        return frame;
    }

    Candidate candidate(const glm::vec3& point, uint32_t triangle) const {
        const auto& [corners, toLocal] = m_frames[triangle];
        glm::vec3 weights(-1);
        if (toLocal) {
            const glm::vec3 local = *toLocal * (point - corners[0]);
            weights = {1 - local.x - local.y, local.x, local.y};
            if (std::min({weights.x, weights.y, weights.z}) >= 0)
                return {{triangle, weights}, local.z * local.z, true};
        }
        // The nearest place is on an edge that the point lies beyond.
        Candidate best{{triangle, {1, 0, 0}}, std::numeric_limits<float>::max()};
        for (int from = 0, to = 1, opposite = 2; from < 3; opposite = from++, to = (to + 1) % 3) {
            if (weights[opposite] >= 0)
                continue;
            const glm::vec3 edge = corners[to] - corners[from];
            const glm::vec3 offset = point - corners[from];
            const float along = std::clamp(glm::dot(offset, edge) / (glm::dot(edge, edge) + 1e-36F), 0.0F, 1.0F);
            if (const float distance = glm::dot(offset - along * edge, offset - along * edge);
                distance < best.distance) {
                best = {{triangle}, distance};
                best.place.weights[from] = 1 - along;
                best.place.weights[to] = along;
            }
        }
        return best;
    }

    std::span<const uint32_t> m_indices;
    std::vector<Frame> m_frames;
    std::vector<uint32_t> m_fanStarts; ///< For each vertex, into m_fans.
    std::vector<uint32_t> m_fans;      ///< The triangles round each vertex.
    float m_worst = 0;                 ///< The greatest squared distance that is certain.
};

} // namespace

std::vector<std::optional<MeshPlace>> matchSurface(const Geometry& coarse, std::span<const uint32_t> formerIndices) {
    SurfaceWalker walker(coarse);
    // Matches spread from the vertices that were kept, each giving its neighbours a triangle to start from.
    std::vector<std::optional<uint32_t>> startAt(coarse.positions.size());
    for (uint32_t corner = 0; corner < coarse.indices.size(); ++corner)
        startAt[coarse.indices[corner]] = corner / 3;

    std::vector<std::optional<MeshPlace>> matches(formerIndices.size() / 3);
    for (bool spreading = true; std::exchange(spreading, false);) {
        const auto known = startAt;
        for (size_t triangle = 0; triangle < matches.size(); ++triangle) {
            const auto corners = formerIndices.subspan(3 * triangle, 3);
            const auto start =
                std::ranges::find_if(corners, [&](uint32_t vertex) { return known[vertex].has_value(); });
            if (matches[triangle] || start == corners.end())
                continue;
            const auto& at = coarse.positions;
            matches[triangle] =
                walker.nearest((at[corners[0]] + at[corners[1]] + at[corners[2]]) / 3.0F, *known[*start]);
            for (const uint32_t vertex : corners)
                startAt[vertex] = matches[triangle]->triangle;
            spreading = true;
        }
    }
    return matches;
}

} // namespace sightline
