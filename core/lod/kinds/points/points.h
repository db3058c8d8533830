#pragma once

#include "core/scene/geometry.h"

namespace sightline {

/// The usual distance between neighbours, if the points lie on surfaces. An estimate from a sample, so it is quick.
float spacingOf(const Geometry& points);

/// How wide squares at random places must be, in spacings, to leave one pixel in 2500 open.
inline constexpr float closingWidth = 2.8F;

/// Pixels. A small cloud is more likely landmarks than a surface, so its points stay dots.
inline float widestPointOf(const Geometry& points) {
    return points.positions.size() < 200'000 ? 4 : 8;
}

/// Points on `count` elements from all over a mesh or a cloud, with their normals, colours and texture coordinates.
Geometry sampleOf(const Geometry& geometry, size_t count);

} // namespace sightline
