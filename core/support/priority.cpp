#include "core/support/priority.h"

#ifdef __linux__
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace sightline {

void lowerThreadPriority([[maybe_unused]] int steps) {
#ifdef __linux__
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, getpid()) + steps); // Here a thread counts as a process.
#endif
}

} // namespace sightline
