#pragma once

#include "core/support/task_queue.h"

#include <chrono>
#include <future>

namespace sightline {

/// Calls `tick` from another thread after each `interval`, for as long as it lives.
class Ticker {
public:
    Ticker(std::chrono::milliseconds interval, std::function<void()> tick) {
        m_queue.add([interval, tick = std::move(tick), stopped = m_stop.get_future().share()] {
            while (stopped.wait_for(interval) == std::future_status::timeout)
                tick();
        });
    }
    ~Ticker() { m_stop.set_value(); }

private:
    std::promise<void> m_stop;
    TaskQueue m_queue{Lane::OwnThread};
};

} // namespace sightline
