#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

namespace sightline {

/// Where the tasks of a queue run.
enum class Lane {
    Workers,    ///< On any of oneTBB's threads. An idle queue holds none.
    OwnThread,  ///< Always on the same one: for an OpenGL context, and for tasks that mostly sleep.
    Background, ///< On Linux they and their loops give way to all other threads, yet still get a turn.
};

/// Runs tasks one after another, in order, and never on the thread that adds or awaits them. However few cores there
/// are, no queue waits for the task of another to end.
class TaskQueue {
public:
    explicit TaskQueue(Lane lane = Lane::Workers) : m_lane(lane) {}
    /// Waits for all tasks.
    ~TaskQueue();

    /// `task` must not throw.
    void add(std::function<void()> task);
    /// Whether every task has run and been destroyed.
    bool idle() const;
    /// Until it is idle.
    void wait();

private:
    void serve();
    void drain() noexcept;

    Lane m_lane;
    mutable std::mutex m_mutex;
    std::condition_variable m_changed;
    std::deque<std::function<void()>> m_tasks;
    bool m_draining = false;
    bool m_closing = false;
    std::jthread m_thread;
};

/// A value that is computed while the caller goes on. Destroying it waits for that.
template <typename T>
class Async {
public:
    explicit Async(std::function<T()> compute) {
        m_queue.add([this, compute = std::move(compute)] {
            try {
                m_value.emplace(compute());
            } catch (...) {
                m_error = std::current_exception();
            }
        });
    }

    /// Once only. Waits, and throws what the computation threw.
    T take() {
        m_queue.wait();
        if (!m_value)
            std::rethrow_exception(m_error);
        return std::move(*m_value);
    }

private:
    std::optional<T> m_value;
    std::exception_ptr m_error;
    TaskQueue m_queue;
};

} // namespace sightline
