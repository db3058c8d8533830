#pragma once

namespace sightline {

/// On Linux, makes this thread and those that it starts `steps` nicer than the main thread. Unlike a thread of idle
/// priority, it still gets its turn on a busy machine, so whoever waits for it does not hang.
void lowerThreadPriority(int steps);

} // namespace sightline
