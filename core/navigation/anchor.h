#pragma once

#include "core/geometry/picker.h"
#include "core/navigation/vantage.h"

namespace sightline {

/// The point under a pixel that is as deep as the surface there or, at an edge, a few pixels away.
std::optional<glm::dvec3> surfaceUnder(const Picker& picker, const View& view, const glm::dvec2& pixel,
                                       std::optional<double> section);

/// The depth to reckon with over empty space: the orbit target's, else the scene's.
double depthOfInterest(const Camera& camera, const Box& scene);

/// 1 for a scene of human size, else how much larger or smaller than one it is.
double sceneScale(const Box& scene);

/// The height of the floor under an eye that is in the scene, else the median height of the scene's lowest floors.
std::optional<double> floorLevel(const Picker& picker, const std::optional<glm::dvec3>& eye);

/// Where a 2D camera's section starts out: a plan is cut 1.2 m above the floor, anything else through its middle.
double defaultSection(const Camera& camera, const Box& scene, double floor);

/// The least and greatest section that touch the scene.
glm::dvec2 sectionRange(const Camera& camera, const Box& scene);

} // namespace sightline
