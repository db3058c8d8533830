#pragma once

#include "box.h"
#include "camera.h"

#include <vector>

// Orbit cameras that all look at the middle of `subject` from one distance, at which it fits a picture of that aspect
// from every side.
namespace sightline {

/// Evenly round a level circle, `elevation` degrees above the subject, starting at yaw `heading`.
std::vector<Camera> ringViews(const Box& subject, const glm::dvec3& worldUp, double aspect, int count,
                              double elevation = 20, double heading = 0);

/// Evenly over the upper half of a sphere, on a Fibonacci spiral.
std::vector<Camera> domeViews(const Box& subject, const glm::dvec3& worldUp, double aspect, int count);

} // namespace sightline
