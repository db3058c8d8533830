#pragma once

#include "core/scene/material.h"

// Made here rather than by OpenGL, which cannot do it in slices, and on a CPU first spends 100 ms compiling.
namespace sightline {

enum class TexelKind {
    Data,
    Color,          ///< sRGB, which is averaged as light.
    ColorAndOpacity ///< The same, and the colour of clear texels does not count.
};

inline glm::ivec2 halvedSize(glm::ivec2 size) {
    return glm::max(size / 2, 1);
}

/// Appends `rows` more rows to `half`, the next level of `image`.
void addHalvedRows(const Image& image, TexelKind kind, int rows, Image& half);

} // namespace sightline
