#pragma once

#include "core/io/models/model_source.h"

#include <span>

// What every parser's result passes through, so that nothing after it meets a bad index or a NaN. Throws Error.
namespace sightline {

/// Refuses an index that is not below `vertexCount`. Comes before anything that follows the indices.
void checkIndices(std::span<const uint32_t> indices, size_t vertexCount);

/// Sets the bounds, refuses positions that are no numbers, and mends other attributes that are none.
std::shared_ptr<const Geometry> checkedGeometry(Geometry geometry);

/// Counts the nodes that a parser adds, where a small file can place one any number of times.
class NodeTally {
public:
    explicit NodeTally(const ModelSource& source) : m_source(source) {}

    /// `depth` is 1 at the top. Throws Error past a limit, or Cancelled.
    void add(const Node& node, size_t depth);

private:
    const ModelSource& m_source;
    uint64_t m_nodes = 0;
    uint64_t m_parts = 0;
    uint64_t m_bytes = 0;
};

/// Refuses a model that holds nothing, giving the parser's warnings as the reason. Warns if it shows nothing, unless
/// it is just a set of cameras.
void explainIfEmpty(const Scene& scene, Warnings& warnings);

/// Refuses a model that is past the limits, or placed where numbers do not reach.
void checkModel(const Scene& scene);

} // namespace sightline
