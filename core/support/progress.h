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
    Progress() = default;
    /// One step of larger work: it fills `whole` from `from` to `to`, and is cancelled with it.
    Progress(Progress& whole, double from, double to) : m_whole(&whole), m_from(from), m_to(to) {}

    /// The worker says how far it is, from 0 to 1. Throws Cancelled once cancel was called.
    void report(double fraction) {
        m_fraction = fraction;
        if (m_whole)
            m_whole->report(m_from + fraction * (m_to - m_from));
        throwIfCancelled();
    }
    void throwIfCancelled() const {
        if (cancelled())
            throw Cancelled();
    }

    double fraction() const { return m_fraction; }
    bool cancelled() const { return m_cancelled || (m_whole && m_whole->cancelled()); }
    void cancel() { m_cancelled = true; }

private:
    Progress* m_whole = nullptr;
    double m_from = 0;
    double m_to = 1;
    std::atomic<double> m_fraction = 0;
    std::atomic<bool> m_cancelled = false;
};

} // namespace sightline
