#pragma once

#include "core/camera/box.h"
#include "core/io/json_view.h"
#include "core/scene/scene.h"
#include "core/support/error.h"

// glTF holds a pose, a vertical angle or height, an aspect and clip distances. The picture's size, and which clip
// distances were automatic, travel in `extras`.
namespace sightline {

/// `world` places the node that holds `json`, an item of "cameras".
Camera cameraFromGltf(const JsonView& json, const glm::dmat4& world);

/// For a file that gives a picture's width over its height, but no pixels: the sensor takes that shape, and so does a
/// size near the default one.
void setAspect(Camera& camera, double aspect);
/// Takes those sizes off again. They do for a picture, but not for intrinsics in pixels.
void forgetGuessedSizes(CameraSet& cameras);

/// An orthographic camera with exactly this pose, whose picture is `height` metres high.
Camera orthographicCamera(const Pose& pose, double height);

/// An item of "cameras". Automatic clip distances are fitted to `bounds`. Warns of what glTF cannot hold.
nlohmann::ordered_json cameraToGltf(const Camera& camera, const Box& bounds, Warnings& warnings);

/// Where the camera's node stands: its own pose, but drawn back if it sees things behind itself, as a 2D camera does.
Pose gltfPoseOf(const Camera& camera, const Box& bounds);

} // namespace sightline
