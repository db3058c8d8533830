#pragma once

#include "core/camera/camera.h"

// Moves that mean the same in every mode.
namespace sightline {

Camera translated(Camera camera, const glm::dvec3& shift);

/// Comes nearer to `anchor` by `factor`, or in an orthographic view shrinks the picture. The anchor keeps its place.
Camera dollied(Camera camera, double factor, const glm::dvec3& anchor);

/// Looks at `point` from the direction of `angles`, as far from it as before.
Camera turnedAbout(Camera camera, const glm::dvec3& point, const Angles& angles);

/// Halfway to `point`, which comes to the middle of the picture.
Camera approaching(Camera camera, const glm::dvec3& point);

/// The same picture, with a perspective orbit camera's target as deep as `point`.
Camera withTargetAsDeepAs(Camera camera, const glm::dvec3& point);

/// An orbit camera turned to `target`. It stays as it is if its eye is there.
Camera aimedAt(Camera camera, const glm::dvec3& target);

/// Without roll or rotation.
Camera levelled(Camera camera);

/// The eye and angles of an FPS or orbit camera, and the way back.
Fps headOf(const Camera& camera);
Camera withHead(Camera camera, const Fps& head);

} // namespace sightline
