#pragma once

#include "core/camera/projection.h"
#include "core/trace/trace_scene.h"

namespace sightline {

/// A scene's points and lines, as wide as the rasteriser draws them in one picture. They cast no shadows.
class PointsAndLines {
public:
    /// Throws Cancelled.
    PointsAndLines(const TraceScene& scene, const Projection& projection, const Progress& progress);
    ~PointsAndLines();

    bool empty() const { return m_instances.empty(); }

    struct Hit {
        float distance = 0;
        glm::vec3 color{0};
        glm::vec3 normal{0}; ///< Zero for what is unlit.
    };
    std::optional<Hit> intersect(const TraceRay& ray) const;

private:
    std::vector<const Instance*> m_instances;
    std::unique_ptr<EmbreeScene> m_tree;
};

} // namespace sightline
