#pragma once

#include "core/navigation/navigator.h"

#include <QElapsedTimer>
#include <QTimer>

namespace sightline {

/// Gives time to the panes, for as long as one of them moves by itself.
class PaneClock {
public:
    /// `moved` is called when a pane shows something else, and when all have come to rest.
    PaneClock(std::span<Navigator> panes, const std::function<void()>& moved);

    bool running() const { return m_ticker.isActive(); }
    /// Starts or stops, as the panes need.
    void update();
    /// Brings the panes up to the present, and returns whether a camera moved.
    bool catchUp();

private:
    std::span<Navigator> m_panes;
    QTimer m_ticker;
    QElapsedTimer m_sinceTick;
};

} // namespace sightline
