#pragma once

namespace sightline {

/// From now on Ctrl+C, SIGTERM and SIGHUP call `handler`, which may do only what a signal handler may. They end the
/// program as usual if it is null, and when they come again some seconds after the first.
void handleInterrupts(void (*handler)());

} // namespace sightline
