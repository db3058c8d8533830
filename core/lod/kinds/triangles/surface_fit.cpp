#include "core/lod/kinds/triangles/surface_fit.h"

#include "core/lod/submesh.h"

#include <algorithm>
#include <cmath>

namespace sightline {
namespace {

glm::vec3 unitOrZero(const glm::vec3& vector) {
    const float length = glm::length(vector);
    return std::isnormal(length) ? vector / length : glm::vec3(0);
}

/// Whether each vertex has triangles all round it. The others lie on a border or a seam.
std::vector<bool> innerVertices(const Geometry& mesh) {
    // Round an inner vertex, each neighbour comes once after it and once before it.
    const auto scatter = [](uint64_t vertex) { return (vertex + 1) * (vertex * 0x9E3779B97F4A7C15U >> 20); };
    std::vector<uint64_t> balance(mesh.positions.size());
    for (size_t first = 0; first < mesh.indices.size(); first += 3)
        for (size_t k = 0; k < 3; ++k)
            balance[mesh.indices[first + k]] +=
                scatter(mesh.indices[first + (k + 1) % 3]) - scatter(mesh.indices[first + (k + 2) % 3]);
    std::vector<bool> inner(balance.size());
    for (size_t vertex = 0; vertex < inner.size(); ++vertex)
        inner[vertex] = balance[vertex] == 0;
    return inner;
}

class SurfaceFitter {
public:
    SurfaceFitter(Geometry& coarse, const Geometry& fine, std::span<const uint32_t> formerIndices)
        : m_coarse(coarse), m_fine(fine), m_inner(innerVertices(coarse)) {
        const auto matches = matchSurface(coarse, formerIndices);
        for (uint32_t triangle = 0; triangle < matches.size(); ++triangle) {
            const glm::vec3 normal = areaNormal(fine, triangle);
            const float area = glm::length(normal) / 2;
            if (!std::isnormal(area))
                continue;
            m_area += area;
            if (matches[triangle])
                m_samples.push_back({*matches[triangle], triangle, area, normal / (2 * area)});
            else
                m_vanishedArea += area;
        }
    }

    Loss run() {
        Loss loss;
        if (m_area == 0)
            return loss;
        fitPositions(loss);
        loss.normal = fitNormals();
        loss.color = fitColors() + 0.1F * m_vanishedArea / m_area;
        loss.slide = std::max(slideOf(0), slideOf(1));
        loss.grain = std::sqrt(2 * m_area / static_cast<float>(m_coarse.elementCount() + 1));
        return loss;
    }

private:
    /// The middle of a fine triangle, and where it lies on the coarse mesh.
    struct Sample {
        MeshPlace place;
        uint32_t triangle = 0;
        float area = 0;
        glm::vec3 faceNormal{0};
    };

    template <typename T>
    T coarseAt(const std::vector<T>& values, const Sample& sample) const {
        const uint32_t* corners = &m_coarse.indices[3 * sample.place.triangle];
        const glm::vec3 w = sample.place.weights;
        return values[corners[0]] * w.x + values[corners[1]] * w.y + values[corners[2]] * w.z;
    }

    template <typename T>
    T fineAt(const std::vector<T>& values, const Sample& sample) const {
        const uint32_t* corners = &m_fine.indices[3 * sample.triangle];
        return (values[corners[0]] + values[corners[1]] + values[corners[2]]) / 3.0F;
    }

    float meanOf(const auto& valueAt) const {
        float sum = 0;
        for (const Sample& sample : m_samples)
            sum += sample.area * valueAt(sample);
        return sum / m_area;
    }

    float meanSquareOf(const auto& differenceAt) const {
        return meanOf([&](const Sample& sample) {
            const auto difference = differenceAt(sample);
            return glm::dot(difference, difference);
        });
    }

    /// Two steps towards the least squares: each inner vertex takes up the mean of what is missing round it.
    template <typename T>
    void fit(std::vector<T>& values, const auto& missingAt) const {
        for (int step = 0; step < 2; ++step) {
            std::vector<std::pair<T, float>> sums(values.size(), {T(0), 0});
            for (const Sample& sample : m_samples) {
                const T missing = missingAt(sample);
                const glm::vec3 weights = sample.area * sample.place.weights;
                for (int k = 0; k < 3; ++k) {
                    auto& [sum, weight] = sums[m_coarse.indices[3 * sample.place.triangle + k]];
                    sum += missing * weights[k];
                    weight += weights[k];
                }
            }
            for (size_t vertex = 0; vertex < values.size(); ++vertex)
                if (m_inner[vertex] && sums[vertex].second > 0)
                    values[vertex] += sums[vertex].first / sums[vertex].second;
        }
    }

    std::vector<glm::vec3> coarseFaceNormals() const {
        std::vector<glm::vec3> normals(m_coarse.elementCount());
        for (size_t triangle = 0; triangle < normals.size(); ++triangle)
            normals[triangle] = unitOrZero(areaNormal(m_coarse, triangle));
        return normals;
    }

    void fitPositions(Loss& loss) {
        const std::vector<glm::vec3> normals = coarseFaceNormals();
        const auto missingAt = [&](const Sample& sample) {
            const glm::vec3 normal = normals[sample.place.triangle];
            return normal * glm::dot(normal, fineAt(m_fine.positions, sample) - coarseAt(m_coarse.positions, sample));
        };
        fit(m_coarse.positions, missingAt);
        loss.offset = meanSquareOf(missingAt);
        for (const Sample& sample : m_samples)
            loss.farthest = std::max(loss.farthest, glm::length(missingAt(sample)));
    }

    float fitNormals() {
        const auto wantedAt = [&](const Sample& sample) {
            return m_fine.normals.empty() ? sample.faceNormal : unitOrZero(fineAt(m_fine.normals, sample));
        };
        if (m_coarse.normals.empty()) {
            const std::vector<glm::vec3> flat = coarseFaceNormals();
            return meanSquareOf([&](const Sample& sample) { return wantedAt(sample) - flat[sample.place.triangle]; });
        }
        fit(m_coarse.normals,
            [&](const Sample& sample) { return fineAt(m_fine.normals, sample) - coarseAt(m_coarse.normals, sample); });
        std::ranges::transform(m_coarse.normals, m_coarse.normals.begin(), unitOrZero);
        return meanSquareOf(
            [&](const Sample& sample) { return wantedAt(sample) - unitOrZero(coarseAt(m_coarse.normals, sample)); });
    }

    float fitColors() {
        if (m_fine.colors.empty())
            return 0;
        const std::vector<glm::vec4> wanted(m_fine.colors.begin(), m_fine.colors.end());
        std::vector<glm::vec4> colors(m_coarse.colors.begin(), m_coarse.colors.end());
        const auto missingAt = [&](const Sample& sample) { return fineAt(wanted, sample) - coarseAt(colors, sample); };
        fit(colors, missingAt);
        for (size_t vertex = 0; vertex < colors.size(); ++vertex)
            m_coarse.colors[vertex] = colors[vertex] = glm::clamp(glm::round(colors[vertex]), 0.0F, 255.0F);
        return meanSquareOf(missingAt) / (3 * 255 * 255);
    }

    float slideOf(size_t set) const {
        const std::vector<glm::vec2>& uvs = m_fine.uvs[set];
        if (uvs.empty())
            return 0;
        const float uvAreaPerArea = meanOf([&](const Sample& sample) {
            const uint32_t* corners = &m_fine.indices[3 * sample.triangle];
            const glm::mat2 edges(uvs[corners[1]] - uvs[corners[0]], uvs[corners[2]] - uvs[corners[0]]);
            return std::abs(glm::determinant(edges)) / 2 / sample.area;
        });
        const float moved = meanSquareOf(
            [&](const Sample& sample) { return fineAt(uvs, sample) - coarseAt(m_coarse.uvs[set], sample); });
        // Faces that each pick one colour from a palette have no area in it: then any move is too far.
        return moved / std::max(uvAreaPerArea, 1e-6F / m_area);
    }

    Geometry& m_coarse;
    const Geometry& m_fine;
    std::vector<bool> m_inner;
    std::vector<Sample> m_samples;
    float m_area = 0;
    float m_vanishedArea = 0;
};

} // namespace

Loss fitSurface(Geometry& coarse, const Geometry& fine, std::span<const uint32_t> formerIndices) {
    return SurfaceFitter(coarse, fine, formerIndices).run();
}

} // namespace sightline
