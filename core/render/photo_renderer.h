#pragma once

#include "core/render/offscreen_renderer.h"

#include <functional>

namespace sightline {

class TraceScene;

/// Pictures of Quality::Photo. It needs no OpenGL, works on all cores from any one thread, and keeps what it has built
/// for a render scene until it is given another. Of the overlays it draws only the backdrop.
class PhotoRenderer {
public:
    PhotoRenderer();
    ~PhotoRenderer();

    /// Is given ever cleaner pictures while the work goes on. The first few are a half or a quarter as wide.
    using Preview = std::function<void(Picture)>;

    /// `pass` is colour or radiance. The progress is in proportion to time. Throws Cancelled within milliseconds.
    Picture render(const RenderScenePtr& renderScene, const Projection& projection, const FrameOptions& options,
                   Pass pass, Progress& progress, const Preview& preview = {});

    /// What FrameOptions::adaptation would be for that picture alone.
    glm::vec3 meter(const RenderScenePtr& renderScene, const Projection& projection, const FrameOptions& options,
                    const Progress& progress);

private:
    const TraceScene& sceneFor(const RenderScenePtr& renderScene, Style style, const Progress& progress);

    std::unique_ptr<TraceScene> m_scene;
    Style m_style = Style::Materials;
};

} // namespace sightline
