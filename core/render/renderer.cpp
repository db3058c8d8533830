#include "core/render/renderer.h"

#include "core/detail/detail_store.h"
#include "core/detail/draw_batcher.h"
#include "core/detail/merging.h"
#include "core/render/frame.h"

#include <algorithm>
#include <map>

namespace sightline {
namespace {

using RenderClock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds sliceTime{20};
constexpr std::chrono::milliseconds uploadTime{40};
/// With more instances than this, a second pass over them waits until the view rests.
constexpr size_t largestCrowd = 4000;
constexpr int quickSunSide = 1024;

/// One pane's picture: a quick one first, which stays on show until the exact one is finished.
struct Slot {
    enum class Progress {
        Partial, ///< The quick picture lacks what is not uploaded yet.
        Quick,
        Refining,
        Exact,
    };

    std::weak_ptr<const Stage> stage;
    View view;
    Look look;
    Progress progress = Progress::Partial;
    bool awaitsDetail = false; ///< The quick picture may show stand-ins, as the levels of detail were not ready.
    Frame quick;
    Frame exact;
    const Frame* shown = &quick;
    Steps refinement;
};

/// The exact shadows of one stage, which all panes share.
struct ExactSun {
    std::unique_ptr<SunMap> map;
    Steps steps;

    bool finished() const { return map && steps.empty(); }
};

/// A shadow from quick draws. While the stage keeps changing, it may lag rather than take over a quarter of the time.
template <typename Shadow>
struct LaggingShadow {
    Shadow shadow;
    std::weak_ptr<const Stage> stage;
    RenderClock::time_point due;

    /// Returns whether the shadow is that of `wanted`.
    bool update(const StagePtr& wanted, bool mayLag, const std::function<void()>& make) {
        const auto start = RenderClock::now();
        if (stage.lock() != wanted && (!mayLag || (start >= due && wanted->instances.size() <= largestCrowd))) {
            make();
            stage = wanted;
            due = start + 4 * (RenderClock::now() - start);
        }
        return stage.lock() == wanted;
    }
};

/// Returns whether all steps are done.
bool runSlice(Steps& steps, const Deadline& deadline) {
    while (!steps.empty() && !deadline.passed()) {
        steps.runOne(deadline);
        glFinish(); // Or the time would be spent later, when the window is shown.
    }
    return steps.empty();
}

} // namespace

struct Renderer::State {
    Gpu gpu;
    DetailStore detail;
    std::map<int, Slot> panes;
    WeakCache<Stage, ExactSun> exactSuns;
    LaggingShadow<SunMap> quickSun;
    LaggingShadow<GroundShadow> ground;
    bool groundAwaitsDetail = false; ///< Stand-ins cast it, which are far wider than what they stand for.

    /// A pane starts over when it is asked for anything else than before.
    Slot& paneFor(int slot, const StagePtr& stage, const View& view, const Look& look) {
        for (auto& [number, other] : panes)
            if (other.stage.expired())
                other.refinement = {};
        Slot& pane = panes[slot];
        if (pane.stage.lock() != stage || pane.view != view || pane.look != look) {
            pane.stage = stage;
            pane.view = view;
            pane.look = look;
            pane.progress = Slot::Progress::Partial;
            pane.refinement = {};
            pane.shown = &pane.quick;
        }
        return pane;
    }

    /// Takes a pane one step on.
    void advance(Slot& pane, const StagePtr& stage, Pace pace) {
        const auto quickly = [&] { return drawQuickly(pane.quick, stage, pane.view, pane.look, false); };
        if (pane.progress == Slot::Progress::Partial) {
            pane.awaitsDetail = !detail.ready();
            pane.progress = quickly();
        } else if (pane.progress != Slot::Progress::Exact && pace == Pace::Resting) {
            if (pane.awaitsDetail && detail.ready())
                pane.awaitsDetail = quickly() == Slot::Progress::Partial;
            else
                refine(pane, stage);
        }
    }

    DrawSource quickCasters(const StagePtr& stage) {
        return [this, &stage](const View& view) {
            DrawList draws = detail.quickDraws(stage, view, Hiding::Keep).draws; // Back faces cast shadows too.
            mergeSmallDraws(draws, view);
            return draws;
        };
    }

    /// Returns whether it is up to date.
    bool updateGround(const StagePtr& stage, const Look& look, bool mayLag) {
        if (groundAwaitsDetail && detail.ready())
            ground.stage.reset();
        return !look.groundShadow || ground.update(stage, mayLag, [&] {
            groundAwaitsDetail = !detail.ready();
            ground.shadow.make(gpu, *stage, quickCasters(stage));
        });
    }

    const SunShadow* bestSunAtOnce(const StagePtr& stage, bool mayLag) {
        if (!shadowingSun(*stage))
            return nullptr;
        if (const ExactSun& exact = exactSuns[stage]; exact.finished())
            return exact.map->shadow();
        quickSun.update(stage, mayLag, [&] {
            Steps steps;
            quickSun.shadow.plan(steps, gpu, *stage, quickCasters(stage), quickSunSide);
            steps.runAll();
        });
        return quickSun.shadow.shadow();
    }

    /// Unless it is to be `whole`, the picture lacks what takes too long to upload, and its shadows may lag.
    Slot::Progress drawQuickly(Frame& frame, const StagePtr& stage, const View& view, const Look& look, bool whole) {
        Shot shot{stage.get(), view, look, Pass::Color, bestSunAtOnce(stage, !whole), &ground.shadow};
        if (gpu.abilities.software && !whole) {
            shot.look.samples = 1;
            if (look.outlined && look.outlined->size() > largestCrowd)
                shot.look.outlined.reset();
        }
        bool exact =
            updateGround(stage, look, !whole) && shot.look == look && (!shot.sun || exactSuns[stage].finished());
        bool partial = false;
        Steps steps;
        frame.plan(steps, gpu, shot, [&](const View& each) {
            auto choice = detail.quickDraws(stage, each, look.section || look.wireframe ? Hiding::Keep : Hiding::Cull);
            const bool merged =
                mergeSmallDraws(choice.draws, each, look.outlined ? *look.outlined : std::span<const NodeId>());
            const Deadline deadline = whole ? Deadline() : Deadline(uploadTime);
            partial = std::erase_if(choice.draws, [&](const Draw& draw) { return !gpu.load(draw, deadline); }) > 0;
            exact = exact && choice.exact && !merged;
            return std::move(choice.draws);
        });
        steps.runAll();
        return partial ? Slot::Progress::Partial : exact ? Slot::Progress::Exact : Slot::Progress::Quick;
    }

    void refine(Slot& slot, const StagePtr& stage) {
        const Deadline deadline(sliceTime);
        const DrawSource source = [&](const View& view) { return exactDraws(*stage, view); };
        ExactSun& sun = exactSuns[stage];
        if (!sun.map) {
            sun.map = std::make_unique<SunMap>();
            sun.map->plan(sun.steps, gpu, *stage, source);
        }
        if (!runSlice(sun.steps, deadline))
            return;
        updateGround(stage, slot.look, false);
        if (std::exchange(slot.progress, Slot::Progress::Refining) == Slot::Progress::Quick)
            slot.exact.plan(slot.refinement, gpu,
                            {stage.get(), slot.view, slot.look, Pass::Color, sun.map->shadow(), &ground.shadow, true},
                            source);
        if (runSlice(slot.refinement, deadline)) {
            slot.progress = Slot::Progress::Exact;
            slot.shown = &slot.exact;
        }
    }
};

Renderer::Renderer() : m_state(std::make_unique<State>()) {}

Renderer::~Renderer() = default;

bool Renderer::draw(int slot, const StagePtr& stage, const View& view, const Look& look, Pace pace,
                    const Target& target) {
    if (view.size.x < 1 || view.size.y < 1)
        return true;
    m_state->detail.prepare(stage);
    m_state->exactSuns.sweep();
    Slot& pane = m_state->paneFor(slot, stage, view, look);
    m_state->gpu.run([&] {
        m_state->advance(pane, stage, pace);
        pane.shown->picture().copyTo(target);
    });
    return pane.progress == Slot::Progress::Exact;
}

std::vector<uint8_t> Renderer::snapshot(const StagePtr& stage, const View& view, const Look& look) {
    std::vector<uint8_t> rgba;
    m_state->detail.prepare(stage);
    m_state->exactSuns.sweep();
    m_state->gpu.run([&] {
        Frame frame;
        m_state->drawQuickly(frame, stage, view, look, true);
        rgba = frame.picture().readAll();
    });
    return rgba;
}

void Renderer::finishPreparing(const StagePtr& stage) {
    m_state->detail.prepare(stage);
    m_state->detail.waitUntilReady();
    m_state->gpu.run([&] {
        for (const Instance& instance : stage->instances)
            m_state->gpu.uploads.load(*instance.material);
    });
}

} // namespace sightline
