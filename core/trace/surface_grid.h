#pragma once

#include "core/trace/sampling.h"

#include <bit>
#include <cstdint>

namespace sightline {

/// Groups surfaces that lie in one cube and face about the same way. Cubes are smallest round the points that the
/// camera sees, and grow with the distance from them.
class SurfaceGrid {
public:
    SurfaceGrid() = default;
    /// `fineness` cubes span the median distance of those points from their centre.
    SurfaceGrid(std::vector<glm::vec3> seenPoints, float fineness);

    struct Cell {
        uint64_t key = 0; ///< Never zero.
        float side = 0;   ///< Metres.
    };

    Cell cellAt(const glm::vec3& point, const glm::vec3& normal) const {
        const glm::vec3 place = (point - m_center) * m_cellsPerMetre;
        const auto level =
            std::bit_width(static_cast<uint32_t>(std::min(1e9F, maxComponent(glm::abs(place)) * m_perReach)));
        const auto growth = static_cast<float>(1U << level);
        const glm::ivec3 cube = glm::clamp(place / growth + 2048.0F, 0.0F, 4095.0F);
        const glm::vec3 size = glm::abs(normal);
        const int axis = size.x > size.y && size.x > size.z ? 0 : size.y > size.z ? 1 : 2;
        const int facing = 1 + 2 * axis + (normal[axis] < 0 ? 1 : 0);
        return {static_cast<uint64_t>(facing | cube.x << 3 | cube.y << 15) << 20 |
                    static_cast<uint64_t>(cube.z << 5 | level),
                growth * m_side};
    }

private:
    glm::vec3 m_center{0};
    float m_side = 1;
    float m_cellsPerMetre = 1;
    float m_perReach = 1; ///< One over the number of cubes from the centre, beyond which they double.
};

/// A value for some of a grid's cells: a hash table with open addressing, and a fixed capacity.
template <typename T>
class CellTable {
public:
    explicit CellTable(size_t capacity) : m_slots(std::bit_ceil(2 * capacity)), m_capacity(capacity) {}

    const T* find(uint64_t key) const {
        const Slot& slot = m_slots[slotOf(key)];
        return slot.key == key ? &m_values[slot.value] : nullptr;
    }

    /// Null if the table is full.
    T* findOrAdd(uint64_t key) {
        Slot& slot = m_slots[slotOf(key)];
        if (slot.key == 0) {
            if (m_values.size() == m_capacity)
                return nullptr;
            slot = {key, m_values.size()};
            m_values.emplace_back();
        }
        return &m_values[slot.value];
    }

    std::vector<T>& values() { return m_values; }

private:
    struct Slot {
        uint64_t key = 0;
        size_t value = 0;
    };

    size_t slotOf(uint64_t key) const {
        size_t slot = key * 0x9e3779b97f4a7c15U >> 40 & (m_slots.size() - 1);
        while (m_slots[slot].key != key && m_slots[slot].key != 0)
            slot = (slot + 1) & (m_slots.size() - 1);
        return slot;
    }

    std::vector<Slot> m_slots;
    std::vector<T> m_values;
    size_t m_capacity;
};

} // namespace sightline
