#pragma once

#include "core/support/error.h"

// What a window needs to know of OpenGL, without its headers.
namespace sightline {

/// Whether the current context draws with the CPU. Throws noOpenGl() if it is older than 3.3.
bool drawsInSoftware();

/// Each says what to do.
Error noOpenGl();
Error lostOpenGl();

} // namespace sightline
