// What the sanitizers need in order to judge the program and the tests. Empty in other builds.
#ifdef __has_feature

#if __has_feature(address_sanitizer)
/// Keeps graphics drivers loaded to the end, or what they hold would be reported as leaks of an unknown module.
extern "C" int dlclose(void* /*library*/) {
    return 0;
}
#endif

#if __has_feature(thread_sanitizer)
#include <cstdarg>
#include <sched.h>

extern "C" int __interceptor_clone(int (*run)(void*), void* stack, int flags, void* argument, ...);

/// Qt 6.4's QProcess starts a child in the parent's memory, which TSan takes for a copy and dies of. Make it a copy.
extern "C" int clone(int (*run)(void*), void* stack, int flags, void* argument, ...) noexcept {
    va_list rest;
    va_start(rest, argument);
    int* const descriptor = va_arg(rest, int*);
    va_end(rest);
    return __interceptor_clone(run, stack, flags & ~CLONE_VM, argument, descriptor);
}
#endif

#endif
