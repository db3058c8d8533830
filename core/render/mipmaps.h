#pragma once

#include "core/scene/material.h"

// Made here rather than by OpenGL, which cannot do it in slices, and on a CPU first spends 100 ms compiling.
namespace sightline {

inline glm::ivec2 halvedSize(glm::ivec2 size) {
    return glm::max(size / 2, 1);
}

/// Appends `rows` more rows to `half`, the next level of `image`. Colours in sRGB are averaged as light.
void addHalvedRows(const Image& image, bool srgb, int rows, Image& half);

} // namespace sightline
