#include "app/importer/budget.h"

#include "core/io/models/model_limits.h"
#include "core/support/ticker.h"

#include <ctime>
#include <fstream>
#include <iostream>

#ifdef __linux__
#include <unistd.h>
#elif defined(__APPLE__)
#include <sys/resource.h>
#endif

namespace sightline {
namespace {

/// Zero where the system does not tell.
uint64_t megabytesInUse() {
#ifdef __linux__ // Here getrusage would start from the peak of the parent process.
    uint64_t mappedPages = 0;
    uint64_t residentPages = 0;
    std::ifstream("/proc/self/statm") >> mappedPages >> residentPages;
    return residentPages * sysconf(_SC_PAGESIZE) / 1'000'000;
#elif defined(__APPLE__)
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss / 1'000'000;
#else
    return 0;
#endif
}

} // namespace

void runWithinBudget(uint64_t fileSize, const std::function<void()>& work) {
    const uint64_t mostMegabytes = megabytesInUse() + limits::importerMegabytes(fileSize);
    const Ticker watch(std::chrono::milliseconds(5), [&] {
        const bool tooLarge = megabytesInUse() > mostMegabytes;
        if (tooLarge || static_cast<uint64_t>(std::clock() / CLOCKS_PER_SEC) > limits::importerSeconds(fileSize)) {
            std::cerr << "takes more " << (tooLarge ? "memory" : "time")
                      << " than the limit for a file of its size; it is probably damaged\n";
            std::_Exit(1);
        }
    });
    work();
}

} // namespace sightline
