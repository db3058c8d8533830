#pragma once

#include "core/support/error.h"

// What a window needs to know of OpenGL, without its headers.
namespace sightline {

/// Whether the current context draws with the CPU. Throws noOpenGl() if it is older than 3.3.
bool drawsInSoftware();

/// Takes all the errors that the current context has pending, and logs those that are no lack of memory.
void throwIfOutOfGlMemory();

/// Each says what to do.
Error noOpenGl();
Error lostOpenGl();

} // namespace sightline
