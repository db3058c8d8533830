#pragma once

#include <atomic>
#include <exception>

namespace sightline {

/// Unwinds work that the user cancelled.
struct Cancelled : std::exception {
    const char* what() const noexcept override { return "cancelled"; }
};

/// Shared between long work and whoever waits for it, on any threads.
class Progress {
public:
    /// The worker says how far it is, from 0 to 1. Throws Cancelled once cancel was called.
    void report(double fraction) {
        m_fraction = fraction;
        throwIfCancelled();
    }
    void throwIfCancelled() const {
        if (m_cancelled)
            throw Cancelled();
    }

    double fraction() const { return m_fraction; }
    bool cancelled() const { return m_cancelled; }
    void cancel() { m_cancelled = true; }

private:
    std::atomic<double> m_fraction = 0;
    std::atomic<bool> m_cancelled = false;
};

} // namespace sightline
