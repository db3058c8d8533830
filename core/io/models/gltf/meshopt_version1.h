#pragma once

#include <string>
#include <string_view>

// What KHR_meshopt_compression adds to the older extension, and Debian 12's meshoptimizer lacks.
namespace sightline {

inline constexpr char meshoptVersion1Mark = '\xa1';

/// Fills `elements` from attributes in version 1 of the format. `stride` is a multiple of 4, up to 256. False if the
/// data is damaged.
bool decodeMeshoptVersion1(std::string& elements, size_t stride, std::string_view compressed);

/// From YCoCg to RGB, in place. `stride` is 4 or 8.
void undoMeshoptColorFilter(std::string& elements, size_t stride);

} // namespace sightline
