#pragma once

#include "core/camera/projection.h"
#include "core/scene/preset.h"

#include <span>

// The shape that stands for a preset in the viewport, to draw and to click.
namespace sightline {

/// Small beside the scene and the cameras round it, and smaller still where cameras crowd.
double frustumLength(std::span<const Preset> presets, const Box& scene);

/// The ends of ten lines: a pyramid, or a box if orthographic, with a triangle on the picture's top edge.
std::array<glm::dvec3, 20> frustumLines(const Camera& camera, double length);

/// Whether a frustum at `eye` is so near that it would be scribbled over the whole picture.
bool frustumCrowds(const Projection& view, const glm::dvec3& eye, double length);

/// The depth at which a frustum's lines pass within a few pixels of `pixel`, if they do.
std::optional<double> frustumDepthAt(const Projection& view, const glm::dvec2& pixel, const Camera& camera,
                                     double length);

} // namespace sightline
