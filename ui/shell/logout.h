#pragma once

#include <functional>

namespace sightline {

/// As QApplication::exec, for a program that may be ended from outside: by a signal, or by the loss of its display.
/// It then calls `rescue` on this thread, and asks nothing of the user.
int execUntilLogout(const std::function<void()>& rescue);

} // namespace sightline
