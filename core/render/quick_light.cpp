#include "core/render/quick_light.h"

#include "core/lod/merging.h"

namespace sightline {

DrawSource QuickLight::castersOf(const RenderScenePtr& renderScene) const {
    return [this, &renderScene](const View& view) {
        DrawList draws = m_lods.quickDraws(renderScene, view, Hiding::Keep).draws; // Back faces cast shadows too.
        mergeSmallDraws(draws, view);
        return draws;
    };
}

bool QuickLight::update(Age& age, const RenderScenePtr& renderScene, bool mayLag,
                        const std::function<void()>& make) const {
    if (age.awaitsLods && m_lods.ready())
        age.renderScene.reset();
    const auto start = std::chrono::steady_clock::now();
    if (age.renderScene.lock() != renderScene &&
        (!mayLag || (start >= age.due && renderScene->instances.size() <= largestCrowd))) {
        age.awaitsLods = !m_lods.ready();
        make();
        age.renderScene = renderScene;
        age.due = start + 4 * (std::chrono::steady_clock::now() - start);
    }
    return age.renderScene.lock() == renderScene;
}

const ShadowMaps* QuickLight::updated(ShadowMaps& maps, Age& age, const RenderScenePtr& renderScene,
                                      const ShadowLayout& layout, bool mayLag) const {
    if (layout.lights == 0)
        return nullptr;
    if (maps.layout() != layout)
        age.renderScene.reset();
    update(age, renderScene, mayLag, [&] {
        maps.forget();
        maps.make(m_gpu, renderScene, layout, castersOf(renderScene));
    });
    return maps.layout().lights == layout.lights ? &maps : nullptr;
}

bool QuickLight::addLights(FrameRequest& request, const RenderScenePtr& renderScene, bool mayLag) {
    const FrameOptions& options = request.options;
    bool current = true;
    if (options.overlays.groundShadow || options.environment.hasGround())
        current &= update(m_groundAge, renderScene, mayLag,
                          [&] { m_ground.make(m_gpu, *renderScene, castersOf(renderScene)); });
    const bool adapts = RoofMap::mattersTo(*renderScene, request.view, options);
    if (adapts)
        current &=
            update(m_roofsAge, renderScene, mayLag, [&] { m_roofs.make(m_gpu, *renderScene, castersOf(renderScene)); });
    request.ground = &m_ground;
    request.lights = std::make_shared<const Lights>(m_gpu, *renderScene, options.environment,
                                                    adapts ? m_roofs.shelterAt(request.view.pose.position) : 0);
    return current;
}

bool QuickLight::addShadows(FrameRequest& request, const RenderScenePtr& renderScene, const ExactShadows* exact,
                            bool mayLag) {
    const bool isDraft = request.options.settings.quality == Quality::Draft;
    const bool affordsShaded = !isDraft && !m_gpu.abilities.software;
    request.shadows = {};
    if (affordsShaded) {
        const ShadowLayout layout = lampLayoutFor(request, m_gpu.abilities);
        request.shadows.lamps = exact && exact->lamps.finishedFor(renderScene, layout)
                                    ? &exact->lamps
                                    : updated(m_lamps, m_lampsAge, renderScene, layout, mayLag);
    }
    if (affordsShaded && renderScene->instances.size() <= largestCrowd) {
        m_cascades.forget();
        m_cascades.make(m_gpu, renderScene, sunLayoutFor(request), castersOf(renderScene));
        request.shadows.suns = &m_cascades;
    } else if (isDraft && exact && exact->suns.finishedFor(renderScene, sunLayoutFor(request))) {
        request.shadows.suns = &exact->suns;
        return true;
    } else if (!request.options.section) {
        request.shadows.suns =
            updated(m_sun, m_sunAge, renderScene, wholeSceneLayout(*request.lights, *renderScene, 1024), mayLag);
    }
    return isDraft && sunLayoutFor(request).lights == 0;
}

} // namespace sightline
