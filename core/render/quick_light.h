#pragma once

#include "core/lod/lod_store.h"
#include "core/render/ground_shadow.h"
#include "core/render/roof_map.h"
#include "core/render/shadow_maps.h"

namespace sightline {

/// With more instances than this, a second pass over them waits until the view rests.
inline constexpr size_t largestCrowd = 4000;

/// Lights a window's pictures, with maps that are made from levels of detail and shared by all panes. If they `mayLag`,
/// then while the render scene keeps changing they do so rather than take over a quarter of the time.
class QuickLight {
public:
    QuickLight(Gpu& gpu, LodStore& lods) : m_gpu(gpu), m_lods(lods) {}

    /// Gives a request its lights and the shade on its ground. Returns whether they are up to date.
    bool addLights(FrameRequest& request, const RenderScenePtr& renderScene, bool mayLag);
    /// Gives it shadows at once. Returns whether they are those of `exact`, which may be null, or none are needed.
    bool addShadows(FrameRequest& request, const RenderScenePtr& renderScene, const ExactShadows* exact, bool mayLag);

private:
    /// What a map was made from, and when it may be made again.
    struct Age {
        std::weak_ptr<const RenderScene> renderScene;
        bool awaitsLods = false; ///< Stand-ins cast it, which are far wider than what they stand for.
        std::chrono::steady_clock::time_point due;
    };

    DrawSource castersOf(const RenderScenePtr& renderScene) const;
    /// Returns whether the map is that of the render scene.
    bool update(Age& age, const RenderScenePtr& renderScene, bool mayLag, const std::function<void()>& make) const;
    /// Null if they lag so far as to be for other lights.
    const ShadowMaps* updated(ShadowMaps& maps, Age& age, const RenderScenePtr& renderScene, const ShadowLayout& layout,
                              bool mayLag) const;

    Gpu& m_gpu;
    LodStore& m_lods;
    GroundShadow m_ground;
    RoofMap m_roofs;
    ShadowMaps m_sun;
    ShadowMaps m_lamps;
    ShadowMaps m_cascades;
    Age m_groundAge;
    Age m_roofsAge;
    Age m_sunAge;
    Age m_lampsAge;
};

} // namespace sightline
