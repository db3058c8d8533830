#pragma once

#include "core/trace/trace_scene.h"

namespace sightline {

/// A material at one point of a surface, with its maps and vertex colours applied. Colours are linear.
struct SurfacePoint {
    const Material* material = nullptr; ///< For what has no map.
    glm::vec3 faceNormal{0};            ///< Of the triangle. It and `normal` are on the side that the ray came from.
    glm::vec3 normal{0};
    glm::vec3 coatNormal{0}; ///< A clear coat can be smooth over a bumpy base, or the other way round.
    bool isFront = true;
    glm::vec3 color{0};
    float opacity = 1;
    float metallic = 0;
    float roughness = 1;
    float specular = 0;
    glm::vec3 specularColor{1};
    float transmission = 0;
    float clearCoat = 0;
    float clearCoatRoughness = 0;
    glm::vec3 sheenColor{0};
    float sheenRoughness = 0;
    glm::vec3 emission{0};
};

/// `direction` is the ray's.
SurfacePoint surfacePointAt(const TraceObject& object, const TraceHit& hit, const glm::vec3& direction);

/// Whether an alpha mask leaves a surface there.
bool passesMask(const TraceObject& object, uint32_t triangle, const glm::vec2& barycentric);

/// Linear, with alpha: the material's colour times its map and the vertices' colours.
glm::vec4 baseColorAt(const Geometry& geometry, const Material& material, uint32_t element,
                      const glm::vec2& barycentric);

} // namespace sightline
