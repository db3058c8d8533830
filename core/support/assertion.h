#pragma once

#include <cstdio>
#include <cstdlib>

namespace sightline {

[[noreturn]] inline void failAssertion(const char* condition, const char* file, int line) {
    std::fprintf(stderr, "%s:%d: assertion failed: %s\n", file, line, condition);
    std::abort();
}

} // namespace sightline

/// States a contract that only a mistake in the program can break; whatever an input can cause is an Error.
/// It is checked in every build, so keep it out of inner loops.
#define SIGHTLINE_ASSERT(condition) ((condition) ? void() : sightline::failAssertion(#condition, __FILE__, __LINE__))
