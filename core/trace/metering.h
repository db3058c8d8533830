#pragma once

#include "core/trace/film.h"

#include <optional>
#include <span>

namespace sightline {

/// The radiance that a white surface typically has in a picture, from zones that each sum `paths` paths.
/// None if they show no lit surface.
std::optional<glm::vec3> typicalLighting(std::span<const FilmPixel> zones, int paths);

} // namespace sightline
