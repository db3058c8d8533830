#include "core/detail/detail_store.h"

#include "core/detail/draw_batcher.h"

namespace sightline {

DrawList exactDraws(const Stage& stage, const View& view) {
    DrawBatcher batcher;
    for (const Sighting& sighting : sightingsOf(stage, view))
        batcher.addWhole(*sighting.instance);
    return std::move(batcher).finish();
}

struct DetailStore::State {};

DetailStore::DetailStore(std::function<void()> /*onProgress*/) {}
DetailStore::~DetailStore() = default;

void DetailStore::prepare(const StagePtr& /*stage*/) {}

bool DetailStore::ready() const {
    return true;
}

void DetailStore::waitUntilReady() {}

DetailStore::Choice DetailStore::quickDraws(const StagePtr& stage, const View& view, Hiding /*hiding*/) {
    return {exactDraws(*stage, view)};
}

} // namespace sightline
