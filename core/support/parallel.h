#pragma once

#include <cstddef>
#include <functional>

// Loops on oneTBB's threads. Its headers stay out of ours, as they cannot meet Qt's `emit`.
namespace sightline {

/// Those that this process may use.
int coreCount();

/// Calls `work(begin, end)` for each piece of [0, count), on all cores, and waits. Pieces start at multiples of
/// `pieceSize`, in order. An exception stops further pieces, and that of the earliest piece is thrown here.
/// Loops may nest. While it waits, the caller does no other work.
void parallelFor(size_t count, size_t pieceSize, const std::function<void(size_t begin, size_t end)>& work);

/// Calls `work`, and keeps the loops within it, such as Embree's, on this thread. Never give Embree `threads=` for
/// this: that limits oneTBB in the whole process.
void runSerially(const std::function<void()>& work);

} // namespace sightline
