#include "core/support/interrupts.h"

#include <atomic>
#include <csignal>
#include <ctime>

namespace sightline {
namespace {

std::atomic<void (*)()> interruptHandler = nullptr;
std::atomic<std::time_t> firstInterrupt = 0;

/// A second signal soon after the first may be an echo: `timeout` sends two.
void onInterrupt(int signal) {
    if (firstInterrupt == 0)
        firstInterrupt = std::time(nullptr);
    if (const auto handler = interruptHandler.load(); handler && std::time(nullptr) - firstInterrupt < 3) {
        handler();
    } else {
        std::signal(signal, SIG_DFL);
        std::raise(signal);
    }
}

void catchSignal(int signal) {
    if (std::signal(signal, onInterrupt) == SIG_IGN) // As under nohup.
        std::signal(signal, SIG_IGN);
}

} // namespace

void handleInterrupts(void (*handler)()) {
    interruptHandler = handler;
    firstInterrupt = 0;
    catchSignal(SIGINT);
    catchSignal(SIGTERM);
#ifdef SIGHUP
    catchSignal(SIGHUP);
#endif
}

} // namespace sightline
