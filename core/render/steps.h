#pragma once

#include <chrono>
#include <deque>
#include <functional>

namespace sightline {

/// When to hand control back. The default is never.
class Deadline {
public:
    Deadline() = default;
    explicit Deadline(std::chrono::milliseconds fromNow) : m_end(Clock::now() + fromNow) {}

    bool passed() const { return Clock::now() >= m_end; }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point m_end = Clock::time_point::max();
};

/// Work cut into short steps, so that it can be spread over calls. Each step sets the GL state that it needs.
class Steps {
public:
    void add(std::function<void()> step) {
        repeat([step = std::move(step)](const Deadline&) {
            step();
            return true;
        });
    }
    /// A step that keeps to a deadline itself, and is run until it returns true.
    void repeat(std::function<bool(const Deadline&)> step) { m_steps.push_back(std::move(step)); }

    size_t size() const { return m_steps.size(); }
    bool empty() const { return m_steps.empty(); }

    void runOne(const Deadline& deadline = {}) {
        if (m_steps.front()(deadline))
            m_steps.pop_front();
    }
    /// Runs them all. Returns true, as a StepRunner must.
    bool finish() {
        while (!empty())
            runOne();
        return true;
    }

private:
    std::deque<std::function<bool(const Deadline&)>> m_steps;
};

} // namespace sightline
