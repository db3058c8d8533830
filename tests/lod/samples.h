#pragma once

#include "core/camera/view.h"
#include "core/scene/render_scene.h"

#include <functional>

namespace sightline::test {

/// A smooth mesh of 2 x `side` x `side` triangles over the unit square of (u, v). It faces along du x dv.
Geometry sampledSurface(int side, const std::function<glm::dvec3(double u, double v)>& at);

/// Closed, round the Y axis, with radii 1 and 0.5, give or take `bumps`.
Geometry bumpyRing(int side, double bumps);

/// Rolling ground that is 10 m across, with Y up.
Geometry hillSheet(int side);

/// From -1 to 1 in X and Y, facing +Z.
Geometry flatSheet(int side);

/// As an STL file has it: no shared vertices and no normals.
Geometry asSoup(const Geometry& mesh);

/// Coloured points at random on hills that are 20 m across, with Y up.
Geometry hillCloud(size_t count);

Part partOf(Geometry geometry, const Material& material = {});

/// One instance of the part at each place, with node ids from 1.
RenderScenePtr sceneWith(const std::vector<std::pair<Part, glm::dmat4>>& placed);

glm::dmat4 placedAt(const glm::dvec3& position, const glm::dvec3& scale = glm::dvec3(1));

/// 640 x 360 pixels.
View viewFrom(const glm::dvec3& eye, const glm::dvec3& target, const RenderScene& renderScene);

} // namespace sightline::test
