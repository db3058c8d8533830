#pragma once

namespace sightline {

/// Whether the current OpenGL context draws with the CPU. Throws Error if it is older than 3.3.
bool drawsInSoftware();

} // namespace sightline
