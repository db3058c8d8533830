#include "core/lod/lod_builder.h"

#include "core/lod/points.h"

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
    const std::scoped_lock lock(m_mutex);
    m_stopping = true;
    if (m_lods)
        m_lods->progress.cancel();
}

void LodBuilder::add(std::shared_ptr<Lods> lods) {
    m_queue.add([this, lods = std::move(lods)] {
        std::unique_lock lock(m_mutex);
        m_lods = lods;
        m_building = lods->source.lock();
        if (m_building && !m_stopping) {
            lock.unlock();
            buildLods(*lods, *m_building);
            lock.lock();
        }
        m_building.reset();
        m_lods.reset();
    });
}

void LodBuilder::cancelIfUnwanted() {
    const std::scoped_lock lock(m_mutex);
    if (m_building.use_count() == 1)
        m_lods->progress.cancel();
}

} // namespace sightline
