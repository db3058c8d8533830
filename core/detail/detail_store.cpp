#include "core/detail/detail_store.h"

#include "core/detail/chooser.h"
#include "core/detail/detail_builder.h"
#include "core/detail/points.h"

#include <bit>
#include <unordered_map>

namespace sightline {
namespace {

constexpr size_t largestPlainStage = 40'000;  ///< Elements. So few are drawn as quickly as chosen among.
constexpr size_t largestUnprepared = 300'000; ///< Elements in view that are drawn exactly while their levels are built.
constexpr size_t standInPoints = 40'000;

bool deservesLevels(const Geometry& geometry) {
    return geometry.topology == Topology::Triangles
               ? geometry.elementCount() >= 48
               : geometry.topology == Topology::Points && geometry.elementCount() >= 4096;
}

} // namespace

struct DetailStore::State {
    struct Entry {
        std::shared_ptr<Detail> detail;
        std::shared_ptr<const Geometry> standIn; ///< Until the detail is done.
    };

    Entry* entryFor(const std::shared_ptr<const Geometry>& geometry) {
        Entry& entry = entries[geometry.get()];
        if (!entry.detail) {
            entry.detail = std::make_shared<Detail>();
            entry.detail->source = geometry;
            builder.add(entry.detail);
        }
        return &entry;
    }

    std::unordered_map<const Geometry*, Entry> entries;
    std::weak_ptr<const Stage> stage;
    std::vector<Entry*> entryOfInstance; ///< Null where there are no levels. Empty if the stage needs none.
    DetailBuilder builder;
};

DetailStore::DetailStore() : m_state(std::make_unique<State>()) {}

DetailStore::~DetailStore() = default;

void DetailStore::prepare(const StagePtr& stage) {
    State& state = *m_state;
    state.builder.cancelIfUnwanted();
    // What is only hidden, or can come back by undo, is still alive and keeps its levels.
    std::erase_if(state.entries, [](const auto& each) { return each.second.detail->source.expired(); });
    if (state.stage.lock() == stage)
        return;
    state.stage = stage;
    state.entryOfInstance.clear();
    const Counts counts = countsOf(*stage);
    if (counts.triangles + counts.points <= largestPlainStage)
        return;
    for (const Instance& instance : stage->instances)
        state.entryOfInstance.push_back(deservesLevels(*instance.geometry) ? state.entryFor(instance.geometry)
                                                                           : nullptr);
}

bool DetailStore::ready() const {
    return m_state->builder.idle();
}

void DetailStore::waitUntilReady() {
    m_state->builder.waitUntilIdle();
}

DetailStore::Choice DetailStore::quickDraws(const StagePtr& stage, const View& view, Hiding hiding) {
    if (m_state->stage.lock() != stage)
        prepare(stage);
    if (m_state->entryOfInstance.empty())
        return {exactDraws(*stage, view)};
    const auto entryOf = [&](const Instance* instance) {
        return m_state->entryOfInstance[instance - stage->instances.data()];
    };

    const std::vector<Sighting> sightings = sightingsOf(*stage, view);
    size_t unprepared = 0;
    if (!ready())
        for (const auto& [instance, depth] : sightings)
            if (const State::Entry* entry = entryOf(instance); entry && !entry->detail->done)
                unprepared += instance->geometry->elementCount();

    Chooser chooser(view, hiding);
    for (const auto& [instance, depth] : sightings) {
        State::Entry* entry = entryOf(instance);
        const Detail* detail = entry && entry->detail->done ? entry->detail.get() : nullptr;
        if (detail)
            entry->standIn.reset();
        if (detail && !detail->mesh.empty()) {
            chooser.addMesh(*instance, detail->mesh);
        } else if (detail && !detail->cloud.empty()) {
            chooser.addCloud(*instance, detail->cloud, detail->spacing);
        } else if (entry && !detail && unprepared > largestUnprepared) {
            const size_t count = std::bit_ceil(instance->geometry->elementCount() * standInPoints / unprepared + 1);
            if (!entry->standIn || entry->standIn->positions.size() != count)
                entry->standIn = std::make_shared<const Geometry>(sampleOf(*instance->geometry, count));
            chooser.addStandIn(*instance, entry->standIn);
        } else {
            chooser.addExact(*instance);
        }
    }
    return std::move(chooser).finish();
}

} // namespace sightline
