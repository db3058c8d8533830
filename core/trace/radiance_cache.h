#pragma once

#include "core/trace/surface_grid.h"

#include <optional>
#include <span>

namespace sightline {

/// The light on each patch of surface, as earlier paths found it. A path that has been scattered widely ends here
/// instead of going on, as in final gathering. That blurs light over a patch, but only as other surfaces see it, and
/// keeps its sum. The camera and mirrors never see the cache.
class RadianceCache {
public:
    /// What one path gathered from a surface on, and how much of a lighting of 1 there would have reached the camera.
    struct Record {
        uint64_t key = 0;
        glm::vec3 gathered{0};
        glm::vec3 weight{0};
    };

    RadianceCache(const SurfaceGrid& grid, size_t mostCells) : m_grid(grid), m_cells(mostCells) {}

    const SurfaceGrid& grid() const { return m_grid; }

    /// The radiance of a white surface in that cell. None until enough paths have been there.
    std::optional<glm::vec3> lighting(uint64_t key) const {
        const Sums* sums = m_cells.find(key);
        if (!sums || sums->count < 8)
            return std::nullopt;
        return sums->gathered / glm::max(sums->weight, 1e-20F);
    }

    /// Not while paths are traced.
    void add(std::span<const Record> records) {
        for (const Record& record : records)
            if (Sums* sums = m_cells.findOrAdd(record.key))
                *sums = {sums->gathered + record.gathered, sums->weight + record.weight, sums->count + 1};
    }

private:
    struct Sums {
        glm::vec3 gathered{0};
        glm::vec3 weight{0};
        int count = 0;
    };

    SurfaceGrid m_grid;
    CellTable<Sums> m_cells;
};

} // namespace sightline
