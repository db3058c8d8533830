#include "ui/shell/logout.h"

#include "core/support/error.h"
#include "core/support/interrupts.h"

#include <QApplication>
#include <QSocketNotifier>

#include <array>
#include <utility>

#ifdef Q_OS_UNIX
#include <unistd.h>
#endif

namespace sightline {
namespace {

/// When the X server goes, Qt calls exit(), which unwinds no stack. But it destroys the calling thread's own objects,
/// and before any static ones.
struct RescueAtExit {
    std::function<void()> rescue;

    ~RescueAtExit() {
        if (rescue)
            rescue();
    }
};

} // namespace

int execUntilLogout(const std::function<void()>& rescue) {
    thread_local RescueAtExit atExit;
    atExit.rescue = rescue;
#ifdef Q_OS_UNIX
    static std::array<int, 2> bell; // A signal handler may write to a pipe, and do little else.
    if (pipe(bell.data()) != 0)
        throw Error("too many files are open");
    const QSocketNotifier rung(bell[0], QSocketNotifier::Read);
    QObject::connect(&rung, &QSocketNotifier::activated, [] {
        if (atExit.rescue)
            std::exchange(atExit.rescue, nullptr)();
        QCoreApplication::exit(); // Unlike quit, it closes no window, and so asks nothing.
    });
    handleInterrupts([] { [[maybe_unused]] const auto written = write(bell[1], "", 1); });
#endif
    const int status = QApplication::exec();
    atExit.rescue = nullptr;
    return status;
}

} // namespace sightline
