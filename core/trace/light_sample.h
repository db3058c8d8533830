#pragma once

#include "core/trace/trace_ray.h"

namespace sightline {

/// Light that would arrive at a point if nothing were in the way.
struct LightSample {
    glm::vec3 direction{0};
    float distance = endless; ///< Zero if the light casts no shadows.
    glm::vec3 value{0};       ///< Radiance over the pdf. Zero for no sample.
    float pdf = 0;            ///< Zero for a light that no ray can hit, so that this sample stands alone.
    float radius = 0;         ///< Radians, of such a light.
};

} // namespace sightline
