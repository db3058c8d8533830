#pragma once

#include <glm/glm.hpp>

#include <cstdint>
#include <limits>

namespace sightline {

inline constexpr float endless = std::numeric_limits<float>::infinity();

/// In the tracer's space: the world, moved by TraceScene::origin so that floats are exact enough.
struct TraceRay {
    glm::vec3 origin{0};
    glm::vec3 direction{0, 0, -1}; ///< A unit vector.
    float start = 0;
    float end = endless;

    glm::vec3 at(float distance) const { return origin + direction * distance; }
};

struct TraceHit {
    float distance = endless; ///< Endless for a miss.
    uint32_t object = 0;
    uint32_t element = 0;
    glm::vec2 barycentric{0}; ///< The weights of the second and third corner.
    glm::vec3 normal{0};      ///< A unit vector out of the triangle's front.

    explicit operator bool() const { return distance < endless; }
};

} // namespace sightline
