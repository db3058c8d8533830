#pragma once

#include "core/io/models/gltf/gltf_file.h"

namespace sightline {

/// Adds up what a file's counts promise, before any of its data is read, and throws Error once that is past a limit.
class GltfCost {
public:
    /// `fileSize` includes the buffers.
    GltfCost(const GltfFile& file, uint64_t fileSize) : m_file(file), m_fileSize(fileSize) {}

    /// A node, its instances, and the parts that they place.
    void addNode(const JsonView& node);
    /// Drawing a primitive so many times.
    void addPlacings(const JsonView& primitive, uint64_t placings);
    /// Reading a primitive once, in the pose that `node` gives it.
    void addReading(const JsonView& primitive, const JsonView& node);

private:
    uint64_t countOf(const std::optional<JsonView>& accessor) const;
    uint64_t cornersOf(const JsonView& primitive) const;
    void addAccessors(const JsonView& references, uint64_t mostItemsUsed);
    void addBytes(uint64_t bytes);

    const GltfFile& m_file;
    uint64_t m_fileSize;
    uint64_t m_bytes = 0;
    uint64_t m_nodes = 0;
    uint64_t m_parts = 0;
    uint64_t m_vertices = 0;
    uint64_t m_corners = 0;
    uint64_t m_drawnCorners = 0;
};

} // namespace sightline
