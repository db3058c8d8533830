#pragma once

#include <glm/glm.hpp>

#include <algorithm>
#include <vector>

namespace sightline {

/// What one path brings back, or the sum of a pixel's paths. Mirrors and clear glass show what lies beyond them, so
/// "the surface" is the first one that scatters light widely.
struct FilmPixel {
    glm::vec3 scattered{0}; ///< Radiance that the surface reflects. This is the noisy part.
    glm::vec3 direct{0};    ///< Radiance that is seen without it: the sky, lights, unlit things.
    glm::vec3 albedo{0};
    glm::vec3 normal{0};
    float weight = 0;   ///< Of `normal` and `depth`: the mean of the albedo. Zero where no path met a surface.
    float depth = 0;    ///< Along the path, to the surface.
    float backdrop = 0; ///< How much of a background shows that is no light, and is put in after tone mapping.
    float ground = 0;   ///< How much of such a background shows shadows. It counts as white in `scattered`.
    float squares = 0;  ///< Of each path's mean of `scattered`, for the variance.

    FilmPixel& operator+=(const FilmPixel& other) {
        scattered += other.scattered;
        direct += other.direct;
        albedo += other.albedo;
        normal += other.normal;
        weight += other.weight;
        depth += other.depth;
        backdrop += other.backdrop;
        ground += other.ground;
        squares += other.squares;
        return *this;
    }

    /// The radiance that the surface would have if it were white.
    glm::vec3 lighting() const { return scattered / glm::max(albedo + ground, 1e-12F); }

    /// Of the mean over its channels. A guess, if there are too few samples to tell.
    float lightingVariance(int samples) const {
        const auto count = static_cast<float>(samples);
        const float sum = (scattered.r + scattered.g + scattered.b) / 3;
        const float reflectance = std::max((albedo.r + albedo.g + albedo.b) / 3 + ground, 1e-6F);
        const float spread = samples < 4 ? squares : std::max(squares - sum * sum / count, 0.0F) * count / (count - 1);
        return spread / (reflectance * reflectance);
    }
};

/// Rows of a picture, on which paths add up.
struct Film {
    /// Each of its pixels covers `coarseness` of the picture's each way.
    Film(int top, glm::ivec2 size, int coarseness = 1)
        : top(top), size(size), coarseness(coarseness), pixels(static_cast<size_t>(size.x) * size.y) {}

    int top;
    glm::ivec2 size;
    int coarseness;
    int samples = 0;               ///< Paths for each pixel so far.
    std::vector<FilmPixel> pixels; ///< Top row first.
};

} // namespace sightline
