#pragma once

#include "core/geometry/picker.h"

namespace sightline {

/// Game levels have stairs whose risers are taller than any single step that a walker takes.
inline constexpr double tallestRiser = 0.5;

/// Whether `edge` belongs to a flight of three or more tall risers, and not to a bench or a low wall.
/// `inward` is level and of unit length, and leads from the walker onto the tread.
bool isOnFlightOfStairs(const Picker& picker, const glm::dvec3& edge, const glm::dvec3& inward, const glm::dvec3& up);

} // namespace sightline
