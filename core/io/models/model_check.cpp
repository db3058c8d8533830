#include "core/io/models/model_check.h"

#include "core/io/models/model_limits.h"
#include "core/support/parallel.h"

#include <algorithm>
#include <mutex>

namespace sightline {
namespace {

/// Far beyond any real model, and small enough that a float holds its square.
constexpr float farthestCoordinate = 1e18F;
constexpr size_t checkedAtOnce = size_t{1} << 18;

/// False for NaN too.
template <glm::length_t Length, typename T>
bool isWithinReach(const glm::vec<Length, T>& vector) {
    bool within = true;
    for (glm::length_t i = 0; i < Length; ++i)
        within &= std::abs(vector[i]) <= farthestCoordinate;
    return within;
}

bool isWithinReach(const glm::dmat4& matrix) {
    return isWithinReach(matrix[0]) && isWithinReach(matrix[1]) && isWithinReach(matrix[2]) && isWithinReach(matrix[3]);
}

template <typename T>
void replaceNonNumbers(std::vector<T>& values, const T& replacement) {
    parallelFor(values.size(), checkedAtOnce, [&](size_t begin, size_t end) {
        for (size_t i = begin; i < end; ++i)
            if (!isWithinReach(values[i]))
                values[i] = replacement;
    });
}

Box checkedBounds(const Geometry& geometry) {
    Box bounds;
    std::mutex mutex;
    parallelFor(geometry.positions.size(), checkedAtOnce, [&](size_t begin, size_t end) {
        glm::vec3 low = geometry.positions[begin];
        glm::vec3 high = low;
        for (size_t i = begin; i < end; ++i) {
            const glm::vec3 position = geometry.positions[i];
            if (!isWithinReach(position))
                throw Error({}, "vertex " + std::to_string(i), "its position is NaN, infinite or beyond 1e18");
            low = glm::min(low, position);
            high = glm::max(high, position);
        }
        const std::scoped_lock lock(mutex);
        bounds.add({geometry.origin + glm::dvec3(low), geometry.origin + glm::dvec3(high)});
    });
    return bounds;
}

} // namespace

void checkIndices(std::span<const uint32_t> indices, size_t vertexCount) {
    parallelFor(indices.size(), checkedAtOnce, [&](size_t begin, size_t end) {
        uint32_t greatest = 0;
        for (size_t i = begin; i < end; ++i)
            greatest = std::max(greatest, indices[i]);
        if (greatest >= vertexCount)
            throw Error("the vertex index " + std::to_string(static_cast<int32_t>(greatest)) +
                        " is out of range; there are " + std::to_string(vertexCount) + " vertices");
    });
}

std::shared_ptr<const Geometry> checkedGeometry(Geometry geometry) {
    geometry.bounds = checkedBounds(geometry);
    replaceNonNumbers(geometry.normals, glm::vec3(0, 1, 0));
    replaceNonNumbers(geometry.tangents, glm::vec4(1, 0, 0, 1));
    for (auto& uvs : geometry.uvs)
        replaceNonNumbers(uvs, glm::vec2(0));
    return std::make_shared<const Geometry>(std::move(geometry));
}

void NodeTally::add(const Node& node, size_t depth) {
    m_source.progress.throwIfCancelled();
    requireWithin(limits::nodeDepth, depth);
    requireWithin(limits::nodes, ++m_nodes);
    requireWithin(limits::parts, m_parts += node.parts.size());
    m_bytes += bytesOfOpenNode + node.name.size() + bytesOfOpenPart * node.parts.size();
    requireWithin(limits::unpackedBytes(m_source.size()), m_bytes);
}

void explainIfEmpty(const Scene& scene, Warnings& warnings) {
    const bool hasCameras = !scene.cameras.presets().empty();
    if (scene.nodes.empty() && !hasCameras)
        throw Error("holds no faces, lines, points or cameras" + (warnings.empty() ? "" : "; " + warnings.front()));
    std::vector<bool> hidden(scene.nodes.nextId());
    bool hasLights = false;
    bool hasParts = false;
    bool showsParts = false;
    scene.nodes.forEach([&](const Node& node) {
        hidden[node.id] = node.hidden || hidden[node.parent];
        hasLights = hasLights || node.light;
        for (const Part& part : node.parts) {
            hasParts = hasParts || !part.geometry->positions.empty();
            showsParts = showsParts || (!part.geometry->positions.empty() && !hidden[node.id]);
        }
    });
    if (hasParts && !showsParts)
        warnings.emplace_back("shows nothing, since the file hides all of its objects");
    else if (!hasParts && (hasLights || !hasCameras))
        warnings.emplace_back("shows nothing, since it holds no faces, lines or points");
}

void checkModel(const Scene& scene) {
    requireWithin(limits::nodes, scene.nodes.size());
    std::vector<glm::dmat4> worlds(scene.nodes.nextId(), glm::dmat4(1));
    uint64_t drawnCorners = 0;
    scene.nodes.forEach([&](const Node& node) {
        const glm::dmat4& world = worlds[node.id] = worlds[node.parent] * node.transform;
        bool within = isWithinReach(world);
        for (const Part& part : node.parts) {
            const Box bounds = part.geometry->bounds.transformed(world);
            within = within && isWithinReach(bounds.min) && isWithinReach(bounds.max);
            drawnCorners += part.geometry->cornerCount();
        }
        if (!within)
            throw Error({}, "object \"" + node.name + "\"", "its place is NaN, infinite or beyond 1e18");
    });
    requireWithin(limits::drawnCorners, drawnCorners);
    for (const Preset& preset : scene.cameras.presets())
        if (!isWithinReach(preset.camera.pose().worldMatrix()))
            throw Error({}, "camera \"" + preset.name + "\"", "its pose is NaN, infinite or beyond 1e18");
}

} // namespace sightline
