#pragma once

#include "core/io/cameras/sparse_points.h"
#include "core/render/offscreen_renderer.h"

#include <functional>
#include <limits>

namespace sightline {

struct SurfaceSample : SparsePoint {
    size_t shot = 0;     ///< The one that it was taken from,
    glm::dvec2 pixel{0}; ///< and where in its picture.
};

struct SurfaceSamples {
    std::vector<SurfaceSample> points;
    double nearest = std::numeric_limits<double>::infinity(); ///< The least depth in the pictures.
};

/// Takes about 100,000 coloured points, spread evenly over the pictures of up to 100 of a job's shots, for a splat
/// trainer to start from. The same pictures give the same points.
class SurfaceSampler {
public:
    using Draw = std::function<Picture(const Projection&, Pass)>;

    explicit SurfaceSampler(size_t shots);

    bool wants(size_t shot) const;
    /// For each shot that it wants, in order. If the pictures have too few pixels, it has larger ones drawn.
    void add(size_t shot, const RenderScene& scene, const Projection& projection, const Picture& color,
             const Picture& depth, const Draw& draw);

    const SurfaceSamples& samples() const { return m_samples; }

private:
    void take(size_t shot, const Projection& projection, const Picture& color, const Picture& depth,
              const std::vector<uint32_t>& hits, size_t quota);

    std::vector<size_t> m_shots; ///< Those that it wants, in order.
    size_t m_added = 0;
    SurfaceSamples m_samples;
};

} // namespace sightline
