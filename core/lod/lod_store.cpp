#include "core/lod/lod_store.h"

#include "core/lod/lod_builder.h"
#include "core/lod/lod_selector.h"
#include "core/lod/points.h"

#include <bit>
#include <unordered_map>

namespace sightline {
namespace {

constexpr size_t largestPlainScene = 40'000;  ///< Elements. So few are drawn as quickly as chosen among.
constexpr size_t largestUnprepared = 300'000; ///< Elements in view that are drawn exactly while their levels are built.
constexpr size_t standInPoints = 40'000;

bool deservesLevels(const Geometry& geometry) {
    return geometry.kind == GeometryKind::Triangles
               ? geometry.elementCount() >= 48
               : geometry.kind == GeometryKind::Points && geometry.elementCount() >= 4096;
}

} // namespace

struct LodStore::State {
    struct Entry {
        std::shared_ptr<Lods> lods;
        std::shared_ptr<const Geometry> standIn; ///< Until the detail is done.
    };

    Entry* entryFor(const std::shared_ptr<const Geometry>& geometry) {
        Entry& entry = entries[geometry.get()];
        if (!entry.lods) {
            entry.lods = std::make_shared<Lods>();
            entry.lods->source = geometry;
            builder.add(entry.lods);
        }
        return &entry;
    }

    std::unordered_map<const Geometry*, Entry> entries;
    std::weak_ptr<const RenderScene> renderScene;
    std::vector<Entry*> entryOfInstance; ///< Null where there are no levels. Empty if the render scene needs none.
    LodBuilder builder;
};

LodStore::LodStore() : m_state(std::make_unique<State>()) {}

LodStore::~LodStore() = default;

void LodStore::prepare(const RenderScenePtr& renderScene) {
    State& state = *m_state;
    state.builder.cancelIfUnwanted();
    std::erase_if(state.entries, [](const auto& each) { return each.second.lods->source.expired(); });
    if (state.renderScene.lock() == renderScene)
        return;
    state.renderScene = renderScene;
    state.entryOfInstance.clear();
    const Counts counts = countsOf(*renderScene);
    if (counts.triangles + counts.points <= largestPlainScene)
        return;
    for (const Instance& instance : renderScene->instances)
        state.entryOfInstance.push_back(deservesLevels(*instance.geometry) ? state.entryFor(instance.geometry)
                                                                           : nullptr);
}

void LodStore::keepOnly(const Assets& assets) {
    const auto cancelIfUnwanted = [&](const auto& each) {
        if (assets.contains(each.first))
            return false;
        each.second.lods->progress.cancel();
        return true;
    };
    if (std::erase_if(m_state->entries, cancelIfUnwanted) > 0)
        m_state->renderScene.reset(); // Its instances may point at those entries.
}

bool LodStore::ready() const {
    return m_state->builder.idle();
}

void LodStore::waitUntilReady() {
    m_state->builder.waitUntilIdle();
}

LodStore::Choice LodStore::quickDraws(const RenderScenePtr& renderScene, const View& view, Hiding hiding) {
    if (m_state->renderScene.lock() != renderScene)
        prepare(renderScene);
    if (m_state->entryOfInstance.empty())
        return {exactDraws(*renderScene, view)};
    const auto entryOf = [&](const Instance* instance) {
        return m_state->entryOfInstance[instance - renderScene->instances.data()];
    };

    const std::vector<Sighting> sightings = sightingsOf(*renderScene, view);
    size_t unprepared = 0;
    if (!ready())
        for (const auto& [instance, depth] : sightings)
            if (const State::Entry* entry = entryOf(instance); entry && !entry->lods->done)
                unprepared += instance->geometry->elementCount();

    LodSelector selector(view, hiding);
    for (const auto& [instance, depth] : sightings) {
        State::Entry* entry = entryOf(instance);
        const Lods* lods = entry && entry->lods->done ? entry->lods.get() : nullptr;
        if (lods)
            entry->standIn.reset();
        if (lods && !lods->mesh.empty()) {
            selector.addMesh(*instance, lods->mesh);
        } else if (lods && !lods->cloud.empty()) {
            selector.addCloud(*instance, lods->cloud, lods->spacing);
        } else if (entry && !lods && unprepared > largestUnprepared) {
            const size_t count = std::bit_ceil(instance->geometry->elementCount() * standInPoints / unprepared + 1);
            if (!entry->standIn || entry->standIn->positions.size() != count)
                entry->standIn = std::make_shared<const Geometry>(sampleOf(*instance->geometry, count));
            selector.addStandIn(*instance, entry->standIn);
        } else {
            selector.addExact(*instance);
        }
    }
    return std::move(selector).finish();
}

} // namespace sightline
