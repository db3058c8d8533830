#include "core/lod/partition.h"

#include "core/support/parallel.h"

#include <algorithm>

namespace sightline {
namespace {

struct ElementCentre {
    glm::vec3 position;
    uint32_t element;
};

std::vector<ElementCentre> centresOf(const Geometry& geometry, const glm::mat3& axes, const Progress& progress) {
    const size_t corners = geometry.cornersPerElement();
    std::vector<ElementCentre> centres(geometry.elementCount());
    parallelFor(centres.size(), 1 << 16, [&](size_t begin, size_t end) {
        progress.throwIfCancelled();
        for (size_t element = begin; element < end; ++element) {
            glm::vec3 sum{0};
            for (size_t corner = 0; corner < corners; ++corner)
                sum += geometry.positions[geometry.vertexAt(element * corners + corner)] / 8.0F; // Cannot overflow.
            centres[element] = {axes * sum, static_cast<uint32_t>(element)};
        }
    });
    return centres;
}

/// Puts the `count` centres that come first along the longest axis before the others.
void splitCentres(std::span<ElementCentre> centres, size_t count) {
    LocalBox localBox;
    for (size_t i = 0; i < centres.size(); i += 1 + centres.size() / 251)
        localBox.add(centres[i].position);
    const glm::vec3 size = localBox.halfSize();
    const auto split = [&](const auto& coordinate) {
        std::ranges::nth_element(centres, centres.begin() + static_cast<ptrdiff_t>(count), {}, coordinate);
    };
    if (size.x >= size.y && size.x >= size.z)
        split([](const ElementCentre& centre) { return centre.position.x; });
    else if (size.y >= size.z)
        split([](const ElementCentre& centre) { return centre.position.y; });
    else
        split([](const ElementCentre& centre) { return centre.position.z; });
}

} // namespace

Partition partitionOf(const Geometry& geometry, size_t partSize, const glm::mat3& axes, const Progress& progress) {
    std::vector<ElementCentre> centres = centresOf(geometry, axes, progress);
    Partition partition{std::vector<uint32_t>(centres.size()), (centres.size() + partSize - 1) / partSize};
    for (size_t runs = 1; runs < partition.partCount; runs *= 2) {
        // Each run of parts becomes two.
        const auto startOfHalf = [&](size_t half) { return partition.start(partition.partCount * half / (2 * runs)); };
        parallelFor(runs, 1, [&](size_t run, size_t) {
            progress.throwIfCancelled();
            const size_t begin = startOfHalf(2 * run);
            splitCentres(std::span(centres).subspan(begin, startOfHalf(2 * run + 2) - begin),
                         startOfHalf(2 * run + 1) - begin);
        });
    }

    // A counting sort by part leaves each part in the geometry's own order.
    std::vector<uint32_t> partOf(centres.size());
    std::vector<size_t> next(partition.partCount);
    for (uint32_t part = 0; part < partition.partCount; ++part) {
        next[part] = partition.start(part);
        for (size_t i = next[part], end = partition.start(part + 1); i < end; ++i)
            partOf[centres[i].element] = part;
    }
    progress.throwIfCancelled();
    for (uint32_t element = 0; element < partOf.size(); ++element)
        partition.elements[next[partOf[element]]++] = element;
    return partition;
}

LocalBox localBoxOf(std::span<const glm::vec3> positions) {
    LocalBox localBox;
    for (const glm::vec3& position : positions)
        localBox.add(position);
    return localBox;
}

} // namespace sightline
