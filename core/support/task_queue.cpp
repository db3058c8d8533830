#include "core/support/task_queue.h"

#include "core/support/handover.h"
#include "core/support/parallel.h"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <algorithm>
#include <list>

#ifdef __linux__
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace sightline {
namespace {

// oneTBB never interrupts a task, so it is allowed far more workers than there are cores. It starts them only as they
// are asked for, and the system shares the cores out.
const tbb::global_control workerLimit(tbb::global_control::max_allowed_parallelism, std::max(256, 2 * coreCount()));
const tbb::global_control workerStack(tbb::global_control::thread_stack_size, size_t{8} << 20); // As the main thread's.

/// The outer arena claims one worker for as long as `work` runs. In a wider one, a second worker would find nothing to
/// do and give up the claim, and the next queue would wait for this one. The inner arena is for the loops of `work`.
void startOnWorker(std::function<void()> work) {
    tbb::task_arena(1, 0).enqueue([work = std::move(work)] { tbb::task_arena(coreCount()).execute(work); });
}

/// Takes part in an arena's loops for as long as it lives.
class LentThread {
public:
    explicit LentThread(tbb::task_arena& arena)
        : m_loan(m_group.defer([] {})), m_thread([this, &arena] { arena.execute([this] { m_group.wait(); }); }) {}
    ~LentThread() { m_loan = {}; }

private:
    tbb::task_group m_group;
    tbb::task_handle m_loan; ///< Never run: the thread waits for it, and meanwhile takes other tasks.
    std::jthread m_thread;
};

/// A thread cannot get its priority back, so this arena takes none of oneTBB's shared workers, only threads of its own.
void runAtLowPriority(const std::function<void()>& work) {
#ifdef __linux__ // Here a thread counts as a process, and those that it starts inherit its priority.
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, getpid()) + 5);
#endif
    tbb::task_arena arena(coreCount(), coreCount());
    arena.initialize();
    std::list<LentThread> others;
    for (int core = 1; core < coreCount(); ++core)
        others.emplace_back(arena);
    arena.execute(work);
}

} // namespace

TaskQueue::~TaskQueue() {
    wait();
    const std::scoped_lock lock(m_mutex);
    m_closing = true;
    m_changed.notify_all();
}

void TaskQueue::add(std::function<void()> task) {
    const std::scoped_lock lock(m_mutex);
    m_tasks.push_back(std::move(task));
    if (m_draining)
        return;
    handOver(&m_tasks);
    if (m_lane == Lane::Workers)
        startOnWorker([this] { drain(); });
    else if (!m_thread.joinable())
        m_thread = std::jthread(&TaskQueue::serve, this);
    m_draining = true;
    m_changed.notify_all();
}

bool TaskQueue::idle() const {
    const std::scoped_lock lock(m_mutex);
    return !m_draining;
}

void TaskQueue::wait() {
    std::unique_lock lock(m_mutex);
    m_changed.wait(lock, [this] { return !m_draining; });
}

void TaskQueue::serve() {
    const auto awaitTasks = [this] {
        std::unique_lock lock(m_mutex);
        m_changed.wait(lock, [this] { return m_draining || m_closing; });
        return m_draining;
    };
    while (awaitTasks()) {
        if (m_lane == Lane::Background)
            runAtLowPriority([this] { drain(); });
        else
            drain();
    }
}

void TaskQueue::drain() noexcept {
    takeOver(&m_tasks);
    std::unique_lock lock(m_mutex);
    while (!m_tasks.empty()) {
        std::function<void()> task = std::move(m_tasks.front());
        m_tasks.pop_front();
        lock.unlock();
        task();
        task = nullptr;
        lock.lock();
    }
    m_draining = false;
    m_changed.notify_all();
}

} // namespace sightline
