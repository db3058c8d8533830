#include "core/render/renderer.h"

#include "core/lod/draw_batcher.h"
#include "core/lod/lod_store.h"
#include "core/lod/merging.h"
#include "core/render/frame.h"

#include <algorithm>
#include <map>
#include <set>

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
    enum class Phase {
        Partial, ///< The quick picture lacks what is not uploaded yet.
        Quick,
        Refining,
        Exact,
    };

    std::weak_ptr<const RenderScene> renderScene;
    Projection view;
    FrameOptions options;
    Phase phase = Phase::Partial;
    bool awaitsLods = false; ///< The quick picture may show stand-ins, as the levels of detail were not ready.
    Frame quick;
    Frame exact;
    const Frame* shown = &quick;
    Steps refinement;
};

/// The exact shadows of one render scene, which all panes share.
struct ExactSun {
    std::unique_ptr<SunMap> map;
    Steps steps;

    bool finished() const { return map && steps.empty(); }
};

/// A shadow from quick draws. While the render scene keeps changing, it may lag rather than take over a quarter of the
/// time.
template <typename Shadow>
struct LaggingShadow {
    Shadow shadow;
    std::weak_ptr<const RenderScene> renderScene;
    RenderClock::time_point due;

    /// Returns whether the shadow is that of `wanted`.
    bool update(const RenderScenePtr& wanted, bool mayLag, const std::function<void()>& make) {
        const auto start = RenderClock::now();
        if (renderScene.lock() != wanted && (!mayLag || (start >= due && wanted->instances.size() <= largestCrowd))) {
            make();
            renderScene = wanted;
            due = start + 4 * (RenderClock::now() - start);
        }
        return renderScene.lock() == wanted;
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
    LodStore lods;
    std::map<int, Slot> panes;
    WeakCache<RenderScene, ExactSun> exactSuns;
    LaggingShadow<SunMap> quickSun;
    LaggingShadow<GroundShadow> ground;
    std::weak_ptr<const RenderScene> trimmedFor;
    bool groundAwaitsLods = false; ///< Stand-ins cast it, which are far wider than what they stand for.

    /// A pane starts over when it is asked for anything else than before.
    Slot& paneFor(int slot, const RenderScenePtr& renderScene, const Projection& view, const FrameOptions& options) {
        for (auto& [number, other] : panes)
            if (other.renderScene.expired())
                other.refinement = {};
        Slot& pane = panes[slot];
        if (pane.renderScene.lock() != renderScene || pane.view != view || pane.options != options) {
            pane.renderScene = renderScene;
            pane.view = view;
            pane.options = options;
            pane.phase = Slot::Phase::Partial;
            pane.refinement = {};
            pane.shown = &pane.quick;
        }
        return pane;
    }

    /// Frees what no pane's scene has, though undo may keep it alive. Once for each render scene.
    void trim(const RenderScenePtr& renderScene) {
        if (std::exchange(trimmedFor, renderScene).lock() == renderScene)
            return;
        Assets assets;
        std::set<RenderScenePtr> shown;
        for (const auto& [number, pane] : panes)
            if (const RenderScenePtr each = pane.renderScene.lock(); each && shown.insert(each).second)
                addAssets(assets, *each);
        lods.keepOnly(assets);
        gpu.uploads.keepOnly(assets);
    }

    /// Takes a pane one step on.
    void advance(Slot& pane, const RenderScenePtr& renderScene, Pace pace) {
        const auto quickly = [&] { return drawQuickly(pane.quick, renderScene, pane.view, pane.options, false); };
        if (pane.phase == Slot::Phase::Partial) {
            pane.awaitsLods = !lods.ready();
            pane.phase = quickly();
        } else if (pane.phase != Slot::Phase::Exact && pace == Pace::Resting) {
            if (pane.awaitsLods && lods.ready())
                pane.awaitsLods = quickly() == Slot::Phase::Partial;
            else
                refine(pane, renderScene);
        }
    }

    DrawSource quickCasters(const RenderScenePtr& renderScene) {
        return [this, &renderScene](const View& view) {
            DrawList draws = lods.quickDraws(renderScene, view, Hiding::Keep).draws; // Back faces cast shadows too.
            mergeSmallDraws(draws, view);
            return draws;
        };
    }

    /// Returns whether it is up to date.
    bool updateGround(const RenderScenePtr& renderScene, const FrameOptions& options, bool mayLag) {
        if (groundAwaitsLods && lods.ready())
            ground.renderScene.reset();
        return !options.overlays.groundShadow || ground.update(renderScene, mayLag, [&] {
            groundAwaitsLods = !lods.ready();
            ground.shadow.make(gpu, *renderScene, quickCasters(renderScene));
        });
    }

    const SunShadow* bestSunAtOnce(const RenderScenePtr& renderScene, bool mayLag) {
        if (!shadowingSun(*renderScene))
            return nullptr;
        if (const ExactSun& exact = exactSuns[renderScene]; exact.finished())
            return exact.map->shadow();
        quickSun.update(renderScene, mayLag, [&] {
            Steps steps;
            quickSun.shadow.plan(steps, gpu, *renderScene, quickCasters(renderScene), quickSunSide);
            steps.runAll();
        });
        return quickSun.shadow.shadow();
    }

    /// Unless it is to be `whole`, the picture lacks what takes too long to upload, and its shadows may lag.
    Slot::Phase drawQuickly(Frame& frame, const RenderScenePtr& renderScene, const Projection& view,
                            const FrameOptions& options, bool whole) {
        FrameRequest request{renderScene.get(), view, options, Pass::Color, bestSunAtOnce(renderScene, !whole),
                             &ground.shadow};
        if (gpu.abilities.software && !whole) {
            request.options.settings.samples = 1;
            if (options.overlays.outlined && options.overlays.outlined->size() > largestCrowd)
                request.options.overlays.outlined.reset();
        }
        bool exact = updateGround(renderScene, options, !whole) && request.options == options &&
                     (!request.sun || exactSuns[renderScene].finished());
        bool partial = false;
        Steps steps;
        frame.plan(steps, gpu, request, [&](const View& each) {
            auto choice = lods.quickDraws(renderScene, each,
                                          options.section || options.overlays.wireframe ? Hiding::Keep : Hiding::Cull);
            const bool merged = mergeSmallDraws(
                choice.draws, each, options.overlays.outlined ? *options.overlays.outlined : std::span<const NodeId>());
            const Deadline deadline = whole ? Deadline() : Deadline(uploadTime);
            partial |= std::erase_if(choice.draws, [&](const Draw& draw) { return !gpu.load(draw, deadline); }) > 0;
            exact = exact && choice.exact && !merged;
            return std::move(choice.draws);
        });
        steps.runAll();
        return partial ? Slot::Phase::Partial : exact ? Slot::Phase::Exact : Slot::Phase::Quick;
    }

    void refine(Slot& slot, const RenderScenePtr& renderScene) {
        const Deadline deadline(sliceTime);
        const DrawSource source = [&](const View& view) { return exactDraws(*renderScene, view); };
        ExactSun& sun = exactSuns[renderScene];
        if (!sun.map) {
            sun.map = std::make_unique<SunMap>();
            sun.map->plan(sun.steps, gpu, *renderScene, source);
        }
        if (!runSlice(sun.steps, deadline))
            return;
        updateGround(renderScene, slot.options, false);
        if (std::exchange(slot.phase, Slot::Phase::Refining) == Slot::Phase::Quick)
            slot.exact.plan(
                slot.refinement, gpu,
                {renderScene.get(), slot.view, slot.options, Pass::Color, sun.map->shadow(), &ground.shadow, true},
                source);
        if (runSlice(slot.refinement, deadline)) {
            slot.phase = Slot::Phase::Exact;
            slot.shown = &slot.exact;
        }
    }
};

Renderer::Renderer() : m_state(std::make_unique<State>()) {}

Renderer::~Renderer() = default;

bool Renderer::draw(int slot, const RenderScenePtr& renderScene, const Projection& view, const FrameOptions& options,
                    Pace pace, const Target& target) {
    if (view.size.x < 1 || view.size.y < 1)
        return true;
    m_state->lods.prepare(renderScene);
    m_state->exactSuns.sweep();
    Slot& pane = m_state->paneFor(slot, renderScene, view, options);
    m_state->gpu.run([&] {
        m_state->advance(pane, renderScene, pace);
        pane.shown->picture().copyTo(target);
        if (pane.phase == Slot::Phase::Exact)
            m_state->trim(renderScene);
    });
    return pane.phase == Slot::Phase::Exact;
}

std::vector<uint8_t> Renderer::snapshot(const RenderScenePtr& renderScene, const Projection& view,
                                        const FrameOptions& options) {
    std::vector<uint8_t> rgba;
    m_state->lods.prepare(renderScene);
    m_state->exactSuns.sweep();
    m_state->gpu.run([&] {
        Frame frame;
        m_state->drawQuickly(frame, renderScene, view, options, true);
        rgba = frame.picture().readAll();
    });
    return rgba;
}

void Renderer::finishPreparing(const RenderScenePtr& renderScene) {
    m_state->lods.prepare(renderScene);
    m_state->lods.waitUntilReady();
    m_state->gpu.run([&] {
        for (const Instance& instance : renderScene->instances)
            m_state->gpu.uploads.load(*instance.material);
    });
}

} // namespace sightline
