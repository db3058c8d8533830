#include "core/lod/lod_builder.h"

#include "core/lod/points.h"
#include "core/support/priority.h"

namespace sightline {
namespace {

void buildLods(Lods& lods, const Geometry& geometry) {
    try {
        if (geometry.kind == GeometryKind::Triangles) {
            lods.mesh = meshLevelsOf(geometry, lods.progress);
        } else {
            lods.spacing = spacingOf(geometry);
            lods.cloud = cloudLevelsOf(geometry, lods.progress);
        }
    } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): cancelled, or out of memory. It stays exact.
    }
    lods.done = true;
}

} // namespace

LodBuilder::~LodBuilder() {
    {
        const std::scoped_lock lock(m_mutex);
        m_stopping = true;
        if (!m_queue.empty())
            m_queue.front()->progress.cancel();
    }
    m_changed.notify_all();
    if (m_thread.joinable())
        m_thread.join();
}

void LodBuilder::add(std::shared_ptr<Lods> lods) {
    const std::scoped_lock lock(m_mutex);
    m_queue.push_back(std::move(lods));
    if (!m_thread.joinable())
        m_thread = std::thread(&LodBuilder::work, this);
    m_changed.notify_all();
}

void LodBuilder::cancelIfUnwanted() {
    const std::scoped_lock lock(m_mutex);
    if (m_building.use_count() == 1)
        m_queue.front()->progress.cancel();
}

bool LodBuilder::idle() const {
    const std::scoped_lock lock(m_mutex);
    return m_queue.empty();
}

void LodBuilder::waitUntilIdle() {
    std::unique_lock lock(m_mutex);
    m_changed.wait(lock, [this] { return m_queue.empty(); });
}

void LodBuilder::work() {
    lowerThreadPriority(5);
    std::unique_lock lock(m_mutex);
    while (true) {
        m_changed.wait(lock, [this] { return m_stopping || !m_queue.empty(); });
        if (m_stopping)
            return;
        const std::shared_ptr<Lods> lods = m_queue.front();
        m_building = lods->source.lock();
        if (m_building) {
            lock.unlock();
            buildLods(*lods, *m_building);
            lock.lock();
        }
        m_building.reset();
        m_queue.pop_front();
        m_changed.notify_all();
    }
}

} // namespace sightline
