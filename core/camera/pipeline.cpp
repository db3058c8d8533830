#include "pipeline.h"

namespace sightline {

PointStages stagesOf(const glm::dvec3& local, const glm::dmat4& model, const View& view) {
    PointStages stages{.local = local, .world = model * glm::dvec4(local, 1)};
    stages.view = view.pose.viewMatrix() * glm::dvec4(stages.world, 1);
    stages.clip = view.projectionMatrix() * glm::dvec4(stages.view, 1);
    if (stages.clip.w > 0) {
        stages.ndc = glm::dvec3(stages.clip) / stages.clip.w;
        stages.pixel = glm::dvec2(1 + stages.ndc->x, 1 - stages.ndc->y) / 2.0 * view.size;
    }
    return stages;
}

} // namespace sightline
