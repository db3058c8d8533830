#pragma once

#include "core/lod/cloud_levels.h"
#include "core/lod/mesh_levels.h"
#include "core/support/task_queue.h"

#include <mutex>

namespace sightline {

/// The levels of detail of one geometry, which they do not keep alive.
struct Lods {
    std::weak_ptr<const Geometry> source;
    Progress progress;
    std::atomic<bool> done = false; ///< What follows may be read from then on. It is empty if memory ran out.
    MeshLevels mesh;
    CloudLevels cloud;
    float spacing = 0; ///< Of a cloud.
};

/// Builds levels of detail, one geometry after another, on threads that give way to the others.
class LodBuilder {
public:
    ~LodBuilder();

    void add(std::shared_ptr<Lods> lods);
    /// Stops work on a geometry that no one else holds any more.
    void cancelIfUnwanted();
    bool idle() const { return m_queue.idle(); }
    void waitUntilIdle() { m_queue.wait(); }

private:
    std::mutex m_mutex;
    std::shared_ptr<Lods> m_lods;
    std::shared_ptr<const Geometry> m_building;
    bool m_stopping = false;
    TaskQueue m_queue{Lane::Background};
};

} // namespace sightline
