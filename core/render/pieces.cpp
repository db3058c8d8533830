#include "core/render/pieces.h"

#include <algorithm>
#include <utility>

namespace sightline {
namespace {

/// Groups of ranges, each of at most `corners`.
std::vector<std::vector<CornerRange>> rangeGroups(const std::vector<CornerRange>& ranges, uint32_t corners) {
    std::vector<std::vector<CornerRange>> groups;
    uint32_t room = 0;
    for (CornerRange rest : ranges) {
        while (rest.count > 0) {
            if (room == 0) {
                groups.emplace_back();
                room = corners;
            }
            const uint32_t count = std::min(rest.count, room);
            groups.back().push_back({rest.first, count});
            rest = {rest.first + count, rest.count - count};
            room -= count;
        }
    }
    return groups;
}

} // namespace

size_t elementsOf(const Draw& draw) {
    size_t corners = 0;
    for (const CornerRange& range : draw.ranges)
        corners += range.count;
    return corners / static_cast<size_t>(draw.geometry->topology);
}

DrawList filtered(const DrawList& draws, const std::function<bool(const Instance&)>& keep) {
    DrawList kept;
    for (Draw draw : draws) {
        std::erase_if(draw.instances, [&](const Instance* instance) { return !keep(*instance); });
        if (!draw.instances.empty())
            kept.push_back(std::move(draw));
    }
    return kept;
}

std::vector<DrawList> piecesOf(const DrawList& draws, size_t elements) {
    constexpr size_t costOfADraw = 50; // In elements.
    std::vector<DrawList> pieces;
    size_t filled = elements;
    for (Draw part : draws) {
        const size_t together = std::max<size_t>(elements / (elementsOf(part) + 1), 1);
        const auto instances = std::exchange(part.instances, {});
        const auto corners = static_cast<uint32_t>(elements * static_cast<size_t>(part.geometry->topology));
        const auto groups = rangeGroups(part.ranges, corners);
        for (size_t first = 0; first < instances.size(); first += together) {
            const auto some = std::span(instances).subspan(first, std::min(together, instances.size() - first));
            part.instances.assign(some.begin(), some.end());
            for (const auto& group : groups) {
                if (filled >= elements) {
                    pieces.emplace_back();
                    filled = 0;
                }
                part.ranges = group;
                pieces.back().push_back(part);
                filled += elementsOf(part) * some.size() + costOfADraw;
            }
        }
    }
    return pieces;
}

} // namespace sightline
