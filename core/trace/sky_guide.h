#pragma once

#include "core/trace/surface_grid.h"

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace sightline {

/// Where light comes from, as learnt from earlier paths: a histogram over an octahedral map of the sphere.
class DirectionHistogram {
public:
    static constexpr int side = 16;

    /// `value` is radiance times cosine. `pdf` is that of all methods that could have found the direction, or zero
    /// to count a path that came by.
    void record(const glm::vec3& direction, float value, float pdf, float cosine);
    /// Turns what was recorded into a distribution, which is worth using if it is far better than the cosine's.
    void update();

    bool isWorthUsing() const { return m_isWorthUsing; }
    /// Only if it is worth using.
    glm::vec3 sample(const glm::vec2& u) const;
    float pdf(const glm::vec3& direction) const;

private:
    using Sums = std::array<float, side>;

    bool m_isWorthUsing = false;
    int m_paths = 0;
    int m_recorded = 0;
    float m_openness = 0; ///< The share of the hemisphere that is open, summed over the paths.
    float m_cosineMoment = 0;
    Sums m_rowSums{};                   ///< Cumulative chances.
    std::array<Sums, side> m_sums{};    ///< Cumulative within each row.
    std::array<Sums, side> m_moments{}; ///< Integrals of the value's square.
};

/// Aims shadow rays at the part of the environment that a surface sees, such as a room's windows: path guiding. Each
/// ray is weighted by its pdf, so a poor guide adds noise and never bias.
class SkyGuide {
public:
    struct Record {
        uint64_t key = 0;
        glm::vec3 direction{0};
        float value = 0;
        float pdf = 0;
        float cosine = 0;
    };

    explicit SkyGuide(const SurfaceGrid& grid) : m_grid(grid) {}

    const SurfaceGrid& grid() const { return m_grid; }
    /// Null where the path's own steps find the environment well enough.
    const DirectionHistogram* find(uint64_t key) const {
        const DirectionHistogram* histogram = m_cells.find(key);
        return histogram && histogram->isWorthUsing() ? histogram : nullptr;
    }

    /// Neither may run while paths are traced.
    void add(std::span<const Record> records);
    void update();

private:
    SurfaceGrid m_grid;
    CellTable<DirectionHistogram> m_cells{4096};
};

} // namespace sightline
