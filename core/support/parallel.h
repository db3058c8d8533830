#pragma once

#include <cstddef>
#include <functional>

namespace sightline {

/// Calls `work(begin, end)` for each piece of [0, count), on all cores, and waits. Pieces start at multiples of
/// `pieceSize`. The first exception stops further pieces and is thrown here.
void parallelFor(size_t count, size_t pieceSize, const std::function<void(size_t begin, size_t end)>& work);

} // namespace sightline
