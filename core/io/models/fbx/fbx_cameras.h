#pragma once

#include "core/io/models/fbx/fbx_tree.h"
#include "core/io/models/model_source.h"

namespace sightline {

/// A preset for each camera as it was saved, and a path for each take that moves one.
CameraSet readFbxCameras(const FbxDocument& document, const FbxTree& tree, const ModelSource& source);

} // namespace sightline
