#pragma once

#include "core/camera/projection.h"
#include "core/render/frame_options.h"
#include "core/scene/render_scene.h"

namespace sightline {

/// Where a picture goes: a framebuffer, and the bottom-left pixel of the picture in it.
struct Target {
    unsigned framebuffer = 0;
    glm::ivec2 corner{0};
};

enum class Pace {
    Moving,  ///< As quickly as possible, and nearly exact.
    Resting, ///< A short slice of the work towards the exact, anti-aliased picture.
};

/// Pictures for a window: quick ones that are then refined. It is made, used and destroyed with one OpenGL 3.3 context
/// current. This header includes no GL, so that Qt's widgets can use it.
class Renderer {
public:
    /// Throws Error if the context will not do. So do the others if it is lost or out of memory.
    Renderer();
    ~Renderer();

    /// Draws `view.size` pixels. Each pane has its own `slot`, from 0, in which its picture is kept and refined: the
    /// same render scene, view and options again cost only a copy once finished. Returns whether the picture is the
    /// exact one; if not, call again at Pace::Resting.
    bool draw(int slot, const RenderScenePtr& renderScene, const Projection& view, const FrameOptions& options,
              Pace pace, const Target& target);

    /// A quick small picture, for thumbnails: RGBA, top row first.
    std::vector<uint8_t> snapshot(const RenderScenePtr& renderScene, const Projection& view,
                                  const FrameOptions& options);

    /// Blocks until levels of detail for the render scene are built, and its textures are on the GPU.
    void finishPreparing(const RenderScenePtr& renderScene);

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace sightline
