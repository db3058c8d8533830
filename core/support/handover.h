#pragma once

#ifdef SIGHTLINE_TSAN
#include <sanitizer/tsan_interface.h>
#endif

// ThreadSanitizer cannot see how libtbb orders work, and would report every task as a race. So the only two files that
// use oneTBB are built without it, and state that order with these. The work itself is checked as usual.
namespace sightline {

/// What this thread has done so far comes before what any thread does after a later takeOver of the same address.
inline void handOver([[maybe_unused]] void* address) {
#ifdef SIGHTLINE_TSAN
    __tsan_release(address);
#endif
}

inline void takeOver([[maybe_unused]] void* address) {
#ifdef SIGHTLINE_TSAN
    __tsan_acquire(address);
#endif
}

} // namespace sightline
