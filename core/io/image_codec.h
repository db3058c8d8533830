#pragma once

#include "core/scene/material.h"

#include <filesystem>

namespace sightline {

/// Decodes PNG, JPEG, WebP and the other plain raster formats. Throws Error.
std::shared_ptr<const Image> decodeImage(std::string bytes, const std::string& name);
std::shared_ptr<const Image> readImage(const std::filesystem::path& path);

/// The pixels as a PNG file, for an image whose own bytes will not do.
std::string pngOf(const Image& image);

} // namespace sightline
