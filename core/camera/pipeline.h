#pragma once

#include "view.h"

namespace sightline {

/// One point at each stage of OpenGL's pipeline.
struct PointStages {
    glm::dvec3 local{0};
    glm::dvec3 world{0};
    glm::dvec3 view{0};
    glm::dvec4 clip{0};
    std::optional<glm::dvec3> ndc;   ///< None for a point that is not in front of a perspective camera.
    std::optional<glm::dvec2> pixel; ///< In the ideal pinhole picture.

    /// Whether clipping keeps it.
    bool inFrustum() const { return ndc && glm::all(glm::lessThanEqual(glm::abs(*ndc), glm::dvec3(1))); }
};

/// `model` leads from the point's own space to the world.
PointStages stagesOf(const glm::dvec3& local, const glm::dmat4& model, const View& view);

} // namespace sightline
