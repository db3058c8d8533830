#pragma once

#include "camera.h"

namespace sightline {

/// The camera part of the way between two with the same up: exactly `from` at 0 and `to` at 1, whatever their modes.
/// It turns the short way, a level camera stays level, and the point that a zoom was about keeps its place.
Camera blended(const Camera& from, const Camera& to, double part);

} // namespace sightline
