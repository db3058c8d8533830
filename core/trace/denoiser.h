#pragma once

#include "core/support/progress.h"
#include "core/trace/film.h"

namespace sightline {

/// For each pixel of a film, FilmPixel::lighting with its noise smoothed away. Textures are untouched, since they
/// multiply this afterwards, and light does not spread over an edge of the geometry or of a shadow. Throws Cancelled.
std::vector<glm::vec3> denoisedLighting(const Film& film, const Progress& progress);

} // namespace sightline
