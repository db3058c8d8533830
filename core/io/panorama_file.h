#pragma once

#include "core/scene/panorama.h"

#include <span>
#include <string>

// Pictures of linear light: Radiance's HDR, and OpenEXR.
namespace sightline {

/// Whether the name ends in .hdr or .exr.
bool isPanoramaFile(const std::filesystem::path& path);

/// Goes by the file's content. NaNs and negative values become zero, and infinite ones finite. Throws Error.
Panorama readPanorama(const std::filesystem::path& path);

/// An OpenEXR file with R, G and B as 32-bit floats, packed without loss. `texels` has the top row first.
std::string exrOf(const glm::ivec2& size, std::span<const glm::vec3> texels);

} // namespace sightline
