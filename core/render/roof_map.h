#pragma once

#include "core/camera/projection.h"
#include "core/render/gpu.h"

namespace sightline {

/// A render scene from above, which tells whether an eye is indoors.
class RoofMap {
public:
    /// Whether a picture's light may depend on that. If not, its shelter is 0 and no map is needed.
    static bool mattersTo(const RenderScene& renderScene, const Projection& picture, const FrameOptions& options);

    void make(Gpu& gpu, const RenderScene& renderScene, const DrawSource& source);

    /// The share of a circle round a place that has something overhead. It changes smoothly on the way through a door.
    double shelterAt(const glm::dvec3& place) const;

private:
    double roofedAt(glm::ivec2 texel, double depth) const;

    View m_view;
    std::vector<float> m_depths;
};

} // namespace sightline
