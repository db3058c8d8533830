#pragma once

#include <chrono>
#include <string>

namespace sightline {

/// Tells how long some work will still take, from its pace since it first got anywhere.
class TimeLeft {
public:
    using Clock = std::chrono::steady_clock;

    /// Such as "40 s left", no finer than such a guess deserves. Empty until the pace is known.
    std::string text(double fraction, Clock::time_point now = Clock::now());

private:
    Clock::time_point m_since;
    double m_first = 0; ///< The fraction at that time.
    double m_latest = 0;
};

} // namespace sightline
