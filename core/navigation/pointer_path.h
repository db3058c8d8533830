#pragma once

#include <glm/glm.hpp>

#include <optional>

namespace sightline {

/// Turns a pointer's places into its steps, leaving out warps.
class PointerPath {
public:
    /// Zero the first time.
    glm::dvec2 stepTo(const glm::dvec2& place) {
        // Tablets and remote desktops undo a warp: their next place is close to where it began.
        constexpr double close = 30;
        if (place == m_last)
            return glm::dvec2(0);
        const bool undone = m_beforeWarp && glm::distance(place, *m_beforeWarp) < close;
        const glm::dvec2 step = place - (undone ? *m_beforeWarp : m_last.value_or(place));
        m_last = place;
        m_beforeWarp.reset();
        return step;
    }

    /// `place` is where the pointer was found after a warp, which may have failed.
    void warpedTo(const glm::dvec2& place) {
        constexpr double beyondOneFlick = 350; // After a shorter warp, a mouse could get back there by itself.
        m_beforeWarp = m_last && glm::distance(place, *m_last) > beyondOneFlick ? m_last : std::nullopt;
        m_last = place;
    }

private:
    std::optional<glm::dvec2> m_last;
    std::optional<glm::dvec2> m_beforeWarp;
};

} // namespace sightline
