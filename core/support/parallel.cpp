#include "core/support/parallel.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace sightline {

void parallelFor(size_t count, size_t pieceSize, const std::function<void(size_t, size_t)>& work) {
    std::atomic<size_t> next = 0;
    const auto takePieces = [&] {
        try {
            for (size_t begin = next.fetch_add(pieceSize); begin < count; begin = next.fetch_add(pieceSize))
                work(begin, std::min(count, begin + pieceSize));
        } catch (...) {
            next = count;
            throw;
        }
    };
    static const size_t cores = std::thread::hardware_concurrency();
    std::vector<std::future<void>> others;
    for (size_t thread = 1; thread < cores && thread * pieceSize < count; ++thread)
        others.push_back(std::async(std::launch::async, takePieces));
    takePieces();
    for (auto& other : others)
        other.get();
}

} // namespace sightline
