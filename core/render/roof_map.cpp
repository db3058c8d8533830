#include "core/render/roof_map.h"

#include "core/render/shadow_maps.h"

namespace sightline {
namespace {

constexpr int roofMapSide = 256;
constexpr double shelterRadius = 1; // Metres.

} // namespace

bool RoofMap::mattersTo(const RenderScene& renderScene, const Projection& picture, const FrameOptions& options) {
    const Environment::Kind kind = options.environment.kind;
    const Box& bounds = renderScene.bounds;
    const glm::dvec3& eye = picture.pose.position;
    return (kind == Environment::Kind::Sky || kind == Environment::Kind::Panorama) && options.settings.depthCue &&
           !picture.orthographic && !options.section && !bounds.empty() &&
           glm::distance(eye, glm::clamp(eye, bounds.min, bounds.max)) < shelterRadius;
}

void RoofMap::make(Gpu& gpu, const RenderScene& renderScene, const DrawSource& source) {
    m_view = viewAlong(-renderScene.up, renderScene.up, renderScene.bounds, roofMapSide);
    m_depths = casterDepths(gpu, renderScene, m_view, source);
}

double RoofMap::roofedAt(glm::ivec2 texel, double depth) const {
    if (m_depths.empty() || glm::clamp(texel, 0, roofMapSide - 1) != texel)
        return 0;
    const double headroom = depth - m_depths[(roofMapSide - 1 - texel.y) * roofMapSide + texel.x];
    return std::clamp(headroom / 0.3, 0.0, 1.0);
}

double RoofMap::shelterAt(const glm::dvec3& place) const {
    constexpr int taps = 64;
    const double depth = m_view.depthOf(place);
    double sum = 0;
    for (int tap = 0; tap < taps; ++tap) {
        const double turn = 2.39996 * tap; // The golden angle.
        const glm::dvec2 offset = glm::dvec2(std::cos(turn), std::sin(turn)) * (shelterRadius * (tap + 0.5) / taps);
        const glm::dvec2 at = glm::clamp(m_view.project(place) + offset * m_view.focal - 0.5, -2.0, roofMapSide + 1.0);
        const glm::ivec2 low = glm::floor(at);
        const auto alongRow = [&](int down) {
            return glm::mix(roofedAt(low + glm::ivec2(0, down), depth), roofedAt(low + glm::ivec2(1, down), depth),
                            at.x - low.x);
        };
        sum += glm::mix(alongRow(0), alongRow(1), at.y - low.y);
    }
    return glm::smoothstep(0.0, 0.9, sum / taps);
}

} // namespace sightline
