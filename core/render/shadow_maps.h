#pragma once

#include "core/render/frame_request.h"
#include "core/render/gpu.h"
#include "core/render/shadow_layouts.h"

namespace sightline {

/// Runs steps, all of them or some, and returns whether all are done.
using StepRunner = std::function<bool(Steps&)>;

/// The depths that the views of a ShadowLayout see, each in a layer of one texture.
class ShadowMaps {
public:
    /// Returns whether they are finished. If not, the same call goes on from there.
    bool make(Gpu& gpu, const RenderScenePtr& renderScene, const ShadowLayout& layout, const DrawSource& source,
              const StepRunner& run = &Steps::finish);
    bool finishedFor(const RenderScenePtr& renderScene, const ShadowLayout& layout) const;
    /// Lets go of unfinished work on a render scene that no longer exists.
    void sweep();
    /// So that the next `make` starts over.
    void forget() { m_renderScene.reset(); }

    const ShadowLayout& layout() const { return m_layout; }
    GLuint texture() const { return m_depths.texture(); }

private:
    std::weak_ptr<const RenderScene> m_renderScene;
    ShadowLayout m_layout;
    Framebuffer m_depths;
    size_t m_planned = 0; ///< Layers. Each is planned when the one before is done.
    Steps m_steps;
};

/// What a request's quality asks for: in Draft one map for one sun, and otherwise cascades and the lamps' cubes.
ShadowLayout sunLayoutFor(const FrameRequest& request);
ShadowLayout lampLayoutFor(const FrameRequest& request, const GlAbilities& abilities);

/// The shadows of finished pictures. Each set of maps is kept for as long as it would come out the same.
struct ExactShadows {
    ShadowMaps suns;
    ShadowMaps lamps;

    /// As ShadowMaps::make. Once they are finished, the request has them.
    bool makeFor(FrameRequest& request, Gpu& gpu, const RenderScenePtr& renderScene, const DrawSource& source,
                 const StepRunner& run);
};

/// The depths of the nearest casters in an orthographic view, bottom row first. Infinite where there is none.
std::vector<float> casterDepths(Gpu& gpu, const RenderScene& renderScene, const View& view, const DrawSource& source);

} // namespace sightline
