#include "core/support/parallel.h"

#include "core/support/assertion.h"
#include "core/support/handover.h"

#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>

namespace sightline {

int coreCount() {
    return tbb::info::default_concurrency();
}

void parallelFor(size_t count, size_t pieceSize, const std::function<void(size_t, size_t)>& work) {
    SIGHTLINE_ASSERT(pieceSize > 0);
    if (count <= pieceSize) {
        if (count > 0)
            work(0, count);
        return;
    }
    std::atomic<size_t> next = 0;
    std::mutex mutex;
    std::exception_ptr error;
    size_t errorAt = count;
    // Nothing is thrown through oneTBB, which would end the loops nested in other pieces half done.
    const auto takePiece = [&](size_t) {
        takeOver(&next);
        if (const size_t begin = next.fetch_add(pieceSize); begin < count) {
            try {
                work(begin, std::min(count, begin + pieceSize));
            } catch (...) {
                next = count;
                const std::scoped_lock lock(mutex);
                if (begin < errorAt) {
                    errorAt = begin;
                    error = std::current_exception();
                }
            }
        }
        handOver(&errorAt);
    };
    handOver(&next);
    // Isolated, or a thread that waits for an inner loop would start another piece of the outer one, under its locks.
    tbb::this_task_arena::isolate(
        [&] { tbb::parallel_for(size_t{0}, (count - 1) / pieceSize + 1, takePiece, tbb::simple_partitioner()); });
    takeOver(&errorAt);
    if (error)
        std::rethrow_exception(error);
}

void runSerially(const std::function<void()>& work) {
    tbb::task_arena(1).execute(work);
}

} // namespace sightline
