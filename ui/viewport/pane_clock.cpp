#include "ui/viewport/pane_clock.h"

#include <algorithm>

namespace sightline {

PaneClock::PaneClock(std::span<Navigator> panes, const std::function<void()>& moved) : m_panes(panes) {
    m_sinceTick.start();
    m_ticker.setTimerType(Qt::PreciseTimer);
    m_ticker.setInterval(5); // Drawing holds it back to the display's rate.
    m_ticker.callOnTimeout([this, moved] {
        if (catchUp() || std::ranges::none_of(m_panes, &Navigator::animating))
            moved();
    });
}

void PaneClock::update() {
    if (std::ranges::none_of(m_panes, &Navigator::animating)) {
        m_ticker.stop();
    } else if (!running()) {
        m_sinceTick.restart();
        m_ticker.start();
    }
}

bool PaneClock::catchUp() {
    constexpr double longestStep = 0.5; // After a stall, the camera does not shoot off.
    const double seconds = std::min(static_cast<double>(m_sinceTick.nsecsElapsed()) * 1e-9, longestStep);
    m_sinceTick.restart();
    bool moved = false;
    for (Navigator& pane : m_panes) {
        const Camera before = pane.camera();
        if (pane.animating())
            pane.advance(seconds);
        moved |= pane.camera() != before;
    }
    return moved;
}

} // namespace sightline
