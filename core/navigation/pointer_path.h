#pragma once

#include <glm/glm.hpp>

#include <optional>

namespace sightline {

/// Turns a pointer's places into its steps. A warp may come late, fail (Wayland) or be undone (tablets, remote
/// desktops), so none is trusted: a place counts from whichever end of the last warp is nearer.
class PointerPath {
public:
    /// Zero the first time.
    glm::dvec2 stepTo(const glm::dvec2& place) {
        if (m_doubts > 0 && m_last) {
            --m_doubts;
            if (glm::distance(place, m_otherEnd) < glm::distance(place, *m_last))
                std::swap(m_otherEnd, *m_last);
        }
        const glm::dvec2 step = place - m_last.value_or(place);
        m_last = place;
        return step;
    }

    void warpAsked(const glm::dvec2& to) {
        m_otherEnd = to;
        m_doubts = 16;
    }

private:
    std::optional<glm::dvec2> m_last;
    glm::dvec2 m_otherEnd{0};
    int m_doubts = 0; ///< How many more places may belong to the other end.
};

} // namespace sightline
