#include "core/detail/detail_builder.h"

#include "core/detail/points.h"
#include "core/support/priority.h"

namespace sightline {
namespace {

void buildDetail(Detail& detail, const Geometry& geometry) {
    try {
        if (geometry.topology == Topology::Triangles) {
            detail.mesh = meshLevelsOf(geometry, detail.progress);
        } else {
            detail.spacing = spacingOf(geometry);
            detail.cloud = cloudLevelsOf(geometry, detail.progress);
        }
    } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): cancelled, or out of memory. It stays exact.
    }
    detail.done = true;
}

} // namespace

DetailBuilder::~DetailBuilder() {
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

void DetailBuilder::add(std::shared_ptr<Detail> detail) {
    const std::scoped_lock lock(m_mutex);
    m_queue.push_back(std::move(detail));
    if (!m_thread.joinable())
        m_thread = std::thread(&DetailBuilder::work, this);
    m_changed.notify_all();
}

void DetailBuilder::cancelIfUnwanted() {
    const std::scoped_lock lock(m_mutex);
    if (m_building.use_count() == 1)
        m_queue.front()->progress.cancel();
}

bool DetailBuilder::idle() const {
    const std::scoped_lock lock(m_mutex);
    return m_queue.empty();
}

void DetailBuilder::waitUntilIdle() {
    std::unique_lock lock(m_mutex);
    m_changed.wait(lock, [this] { return m_queue.empty(); });
}

void DetailBuilder::work() {
    lowerThreadPriority(5);
    std::unique_lock lock(m_mutex);
    while (true) {
        m_changed.wait(lock, [this] { return m_stopping || !m_queue.empty(); });
        if (m_stopping)
            return;
        const std::shared_ptr<Detail> detail = m_queue.front();
        m_building = detail->source.lock();
        if (m_building) {
            lock.unlock();
            buildDetail(*detail, *m_building);
            lock.lock();
        }
        m_building.reset();
        m_queue.pop_front();
        m_changed.notify_all();
    }
}

} // namespace sightline
