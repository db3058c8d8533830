#include "core/trace/denoiser.h"

#include "core/support/parallel.h"
#include "core/trace/sampling.h"

#include <array>

// The edge-avoiding à-trous wavelet filter (Dammertz et al. 2010), steered by variance as in Schied et al. 2017.
namespace sightline {
namespace {

/// The surface in a pixel.
struct Feature {
    glm::vec3 normal{0};
    float nearness = 0; ///< One over the depth, which is linear across a plane. Zero for no surface.
    glm::vec2 slope{0}; ///< Of nearness, for each pixel.
};

struct Estimate {
    glm::vec3 lighting{0};
    float variance = 0; ///< Of the mean of its channels.
};

/// About exp(-distance), and zero beyond 4.
float falloffWith(float distance) {
    const float rest = std::max(1 - distance / 4, 0.0F);
    return rest * rest * rest * rest;
}

class Denoiser {
public:
    Denoiser(const Film& film, const Progress& progress)
        : m_size(film.size), m_progress(progress), m_features(film.pixels.size()), m_estimates(film.pixels.size()),
          m_filtered(film.pixels.size()) {
        forEachPixel([&](glm::ivec2, size_t index) {
            const FilmPixel& pixel = film.pixels[index];
            if (pixel.weight == 0 || pixel.depth <= 0)
                return;
            m_features[index] = {pixel.normal / pixel.weight, pixel.weight / pixel.depth};
            m_estimates[index] = {pixel.lighting(), pixel.lightingVariance(film.samples)};
        });
        forEachPixel([&](glm::ivec2 pixel, size_t index) {
            m_features[index].slope = {slopeAt(pixel, {1, 0}), slopeAt(pixel, {0, 1})};
        });
    }

    std::vector<glm::vec3> run() {
        // A pixel's own variance is noisy, and least where its paths all missed the light.
        apply([this](glm::ivec2 pixel, size_t index) {
            return Estimate{m_estimates[index].lighting, varianceAround(pixel, index)};
        });
        for (int stride = 1; stride <= widestStride; stride *= 2)
            apply([=, this](glm::ivec2 pixel, size_t index) { return filteredAt(pixel, index, stride); });
        m_features = {};
        m_filtered = {};
        std::vector<glm::vec3> lighting(m_estimates.size());
        std::ranges::transform(m_estimates, lighting.begin(), &Estimate::lighting);
        return lighting;
    }

private:
    static constexpr int widestStride = 16;

    template <typename Visit>
    void forEachPixel(const Visit& visit) const {
        parallelFor(m_size.y, 8, [&](size_t begin, size_t end) {
            m_progress.throwIfCancelled();
            for (size_t y = begin; y < end; ++y)
                for (int x = 0; x < m_size.x; ++x)
                    visit(glm::ivec2(x, y), y * m_size.x + x);
        });
    }

    template <typename Filter>
    void apply(const Filter& filter) {
        forEachPixel([&](glm::ivec2 pixel, size_t index) {
            m_filtered[index] = m_features[index].nearness > 0 ? filter(pixel, index) : Estimate{};
        });
        std::swap(m_filtered, m_estimates);
    }

    /// The gentler of the two sides, as the other may lie across an edge.
    float slopeAt(glm::ivec2 pixel, glm::ivec2 axis) const {
        const auto nearness = [this](glm::ivec2 at) {
            at = glm::clamp(at, glm::ivec2(0), m_size - 1);
            return m_features[static_cast<size_t>(at.y) * m_size.x + at.x].nearness;
        };
        const float before = nearness(pixel) - nearness(pixel - axis);
        const float after = nearness(pixel + axis) - nearness(pixel);
        return before == 0 || (after != 0 && std::abs(after) < std::abs(before)) ? after : before;
    }

    /// Calls `visit(estimate, kernel's weight, how unlike its surface is)` for 5 x 5 pixels, `stride` apart.
    template <typename Visit>
    void forEachTap(glm::ivec2 pixel, size_t index, int stride, const Visit& visit) const {
        constexpr std::array<float, 3> kernel{1, 2.0F / 3, 1.0F / 6};
        const Feature own = m_features[index];
        // A pixel on an edge has a short normal, and takes light from both faces in about its own proportions.
        const float agreement = glm::dot(own.normal, own.normal);
        const float perNormal = 1 / (0.07F + 1.2F * std::max(1 - agreement, 0.0F));
        const float perNearness =
            1 / (own.nearness * 0.006F + static_cast<float>(stride) * (std::abs(own.slope.x) + std::abs(own.slope.y)));
        const glm::ivec2 low = -glm::min(pixel / stride, 2);
        const glm::ivec2 high = glm::min((m_size - 1 - pixel) / stride, 2);
        for (int y = low.y; y <= high.y; ++y)
            for (int x = low.x; x <= high.x; ++x) {
                const size_t tap = index + static_cast<ptrdiff_t>(y * m_size.x + x) * stride;
                const Feature& other = m_features[tap];
                if (other.nearness == 0)
                    continue;
                const float step =
                    other.nearness - own.nearness - glm::dot(own.slope, glm::vec2(x * stride, y * stride));
                visit(m_estimates[tap], kernel[std::abs(x)] * kernel[std::abs(y)],
                      perNormal * (agreement - glm::dot(own.normal, other.normal)) + perNearness * std::abs(step));
            }
    }

    float varianceAround(glm::ivec2 pixel, size_t index) const {
        float sum = 0;
        float weights = 0;
        forEachTap(pixel, index, 1, [&](const Estimate& other, float kernel, float unlike) {
            const float weight = kernel * falloffWith(unlike);
            sum += weight * other.variance;
            weights += weight;
        });
        return sum / weights;
    }

    Estimate filteredAt(glm::ivec2 pixel, size_t index, int stride) const {
        const Estimate own = m_estimates[index];
        constexpr float perVariance = 0.03F; // For the sum of three channels' squares.
        Estimate sum;
        float weights = 0;
        forEachTap(pixel, index, stride, [&](const Estimate& other, float kernel, float unlike) {
            const glm::vec3 change = other.lighting - own.lighting;
            const float weight = kernel * falloffWith(unlike + perVariance * glm::dot(change, change) /
                                                                   (own.variance + other.variance + 1e-30F));
            sum.lighting += other.lighting * weight;
            sum.variance += other.variance * weight * weight;
            weights += weight;
        });
        return {sum.lighting / weights, sum.variance / (weights * weights)};
    }

    glm::ivec2 m_size;
    const Progress& m_progress;
    std::vector<Feature> m_features;
    std::vector<Estimate> m_estimates;
    std::vector<Estimate> m_filtered;
};

} // namespace

std::vector<glm::vec3> denoisedLighting(const Film& film, const Progress& progress) {
    return Denoiser(film, progress).run();
}

} // namespace sightline
