#include "core/geometry/coverage.h"

#include <algorithm>
#include <cmath>

namespace sightline {
namespace {

size_t texelAt(double coordinate, int size, Wrap wrap) {
    if (wrap == Wrap::Repeat)
        coordinate = glm::fract(coordinate);
    else if (wrap == Wrap::Mirror)
        coordinate = 1 - std::abs(glm::mod(coordinate, 2.0) - 1);
    return coordinate > 0 ? static_cast<size_t>(std::min(coordinate * size, size - 1.0)) : 0;
}

} // namespace

bool isCutOut(const Part& part, size_t triangle, const glm::dvec3& weights) {
    const Material& material = *part.material;
    const Texture& map = material.colorMap;
    const std::vector<glm::vec2>& uvs = part.geometry->uvs[map.uvSet == 1 ? 1 : 0];
    if (material.alphaMode == AlphaMode::Opaque || !map.image || map.image->rgba.empty() || uvs.empty())
        return false;
    glm::dvec2 uv(0);
    for (int corner = 0; corner < 3; ++corner)
        uv += glm::dvec2(uvs[part.geometry->vertexAt(triangle * 3 + corner)] * map.scale) * weights[corner];
    const double sine = std::sin(map.rotation);
    const double cosine = std::cos(map.rotation);
    uv = glm::dmat2(cosine, -sine, sine, cosine) * uv + glm::dvec2(map.offset);

    const glm::ivec2 size = map.image->size;
    const size_t texel = texelAt(uv.y, size.y, map.wrapV) * size.x + texelAt(uv.x, size.x, map.wrapU);
    const double alpha = map.image->rgba[texel * 4 + 3] / 255.0;
    return material.alphaMode == AlphaMode::Mask ? alpha * material.color.a < material.alphaCutoff : alpha < 0.02;
}

} // namespace sightline
