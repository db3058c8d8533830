#pragma once

#include "core/io/cameras/camera_format.h"
#include "core/io/json_writer.h"

namespace sightline {

/// A transforms.json with the presets as its frames, and nothing else.
Json nerfTransformsOf(const CameraTarget& target);

/// Whether a transforms.json or one of its frames has a field that no preset holds.
bool hasExtraNerfFields(const JsonView& json);

/// What PresetSource calls a frame of a transforms.json.
std::string nerfFrameKey(const JsonView& frame, size_t index);

/// Adds to those transforms the extra fields of the files that the presets came from. Paths are led from the new file,
/// and the points that it names follow the cameras if those were moved.
void restoreExtraNerfFields(Json& transforms, const CameraTarget& target);

/// The rows of an `applied_transform`, which leads from the original world to that of the file.
Json appliedTransformRows(const glm::dmat4& transform);

} // namespace sightline
