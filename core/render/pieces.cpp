#include "core/render/pieces.h"

#include <algorithm>
#include <utility>

namespace sightline {

size_t elementsOf(const Draw& draw) {
    return draw.range.count / draw.geometry->cornersPerElement();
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
        const auto corners = static_cast<uint32_t>(elements * part.geometry->cornersPerElement());
        const CornerRange whole = part.range;
        for (size_t first = 0; first < instances.size(); first += together) {
            const auto some = std::span(instances).subspan(first, std::min(together, instances.size() - first));
            part.instances.assign(some.begin(), some.end());
            for (uint32_t done = 0; done < whole.count; done += part.range.count) {
                if (filled >= elements) {
                    pieces.emplace_back();
                    filled = 0;
                }
                part.range = {whole.first + done, std::min(corners, whole.count - done)};
                pieces.back().push_back(part);
                filled += elementsOf(part) * some.size() + costOfADraw;
            }
        }
    }
    return pieces;
}

} // namespace sightline
