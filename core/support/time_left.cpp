#include "core/support/time_left.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace sightline {

std::string TimeLeft::text(double fraction, Clock::time_point now) {
    // Work that steps back has found that there is more of it, and counts anew.
    if (const double before = std::exchange(m_latest, fraction); before <= 0 || fraction < before) {
        m_since = now;
        m_first = fraction;
    }
    const double elapsed = std::chrono::duration<double>(now - m_since).count();
    if (elapsed < 1.5 || fraction <= m_first || fraction >= 1)
        return {};
    const double seconds = std::min(elapsed * (1 - fraction) / (fraction - m_first), 1e9);
    if (seconds <= 55) {
        const double step = seconds <= 15 ? 1 : 5;
        return std::to_string(std::lround(std::ceil(seconds / step) * step)) + " s left";
    }
    const long minutes = std::lround(seconds / 60);
    return (minutes < 60 ? "" : std::to_string(minutes / 60) + " h ") + std::to_string(minutes % 60) + " min left";
}

} // namespace sightline
