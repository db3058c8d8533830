#pragma once

#include "core/io/json_view.h"
#include "core/io/json_writer.h"
#include "core/scene/scene.h"

// The comments and unknown keys of a scene file, which are saved again with the node, preset or path that had them.
namespace sightline {

/// `json` is `text`, and has been read into a new scene. Null if it has neither.
std::shared_ptr<const SceneNotes> readNotes(std::string_view text, const JsonView& json);

/// Those that need an entry in the file to keep their notes.
std::vector<NodeId> nodesWithNotes(const Scene& scene);

/// Adds the scene's notes to all else that was written of it.
void writeNotes(Json& json, const Scene& scene);

} // namespace sightline
