#include "core/output/surface_sampler.h"

#include "core/output/picture_file.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace sightline {
namespace {

constexpr size_t surfacePointCount = 100'000;
constexpr size_t mostSampledShots = 100;
constexpr int largestSampledSide = 2048;

std::vector<uint32_t> pixelsThatHit(const Picture& depth) {
    std::vector<uint32_t> hits;
    for (uint32_t pixel = 0; pixel < depth.bytes.size() / sizeof(float); ++pixel)
        if (pixelAt<float>(depth, pixel) > 0)
            hits.push_back(pixel);
    return hits;
}

} // namespace

SurfaceSampler::SurfaceSampler(size_t shots) : m_shots(std::min(shots, mostSampledShots)) {
    for (size_t i = 1; i < m_shots.size(); ++i)
        m_shots[i] = i * (shots - 1) / (m_shots.size() - 1);
}

bool SurfaceSampler::wants(size_t shot) const {
    return std::ranges::binary_search(m_shots, shot);
}

void SurfaceSampler::add(size_t shot, const RenderScene& scene, const Projection& projection, const Picture& color,
                         const Picture& depth, const Draw& draw) {
    const size_t quota = (surfacePointCount - m_samples.points.size()) / (m_shots.size() - m_added++);
    const std::vector<uint32_t> hits = pixelsThatHit(depth);
    for (const uint32_t pixel : hits)
        m_samples.nearest = std::min<double>(m_samples.nearest, pixelAt<float>(depth, pixel));
    const auto isCloud = [](const Instance& each) { return each.geometry->kind == GeometryKind::Points; };
    if (hits.empty() || std::ranges::all_of(scene.instances, isCloud)) // Clouds bring their own points.
        return;

    const double wanted = std::ceil(std::sqrt(static_cast<double>(quota) / static_cast<double>(hits.size())));
    const int factor = std::min(static_cast<int>(wanted), largestSampledSide / std::max(depth.size.x, depth.size.y));
    if (factor > 1) {
        const Projection larger = projection.scaled(factor);
        const Picture finer = draw(larger, Pass::Depth);
        take(shot, projection, draw(larger, Pass::Color), finer, pixelsThatHit(finer), quota);
    } else {
        take(shot, projection, color, depth, hits, quota);
    }
}

/// One pixel from each of `quota` equal runs of the hits, at a place that keeps them from lining up.
void SurfaceSampler::take(size_t shot, const Projection& projection, const Picture& color, const Picture& depth,
                          const std::vector<uint32_t>& hits, size_t quota) {
    const size_t count = std::min(quota, hits.size());
    for (size_t i = 0; i < count; ++i) {
        const size_t first = i * hits.size() / count;
        const size_t length = (i + 1) * hits.size() / count - first;
        const double place = std::fmod(static_cast<double>(i) * std::numbers::phi, 1);
        const size_t hit = hits[first + static_cast<size_t>(place * static_cast<double>(length))];
        const glm::dvec2 centre = glm::dvec2(hit % depth.size.x, hit / depth.size.x) + 0.5;
        const glm::dvec2 pixel = centre * projection.size / glm::dvec2(depth.size);
        const uint8_t* rgba = &color.bytes[4 * hit];
        m_samples.points.push_back(
            {{projection.unproject(pixel, pixelAt<float>(depth, hit)), {rgba[0], rgba[1], rgba[2]}}, shot, pixel});
    }
}

} // namespace sightline
