#pragma once

#include "core/io/scene_entry.h"
#include "core/io/scene_file.h"

// The "nodes" and "images" of a scene file. An entry that names a model brings the model's nodes below it along
// without listing them: it only says which of them were changed or removed, and which ids they have.
namespace sightline {

/// The nodes of `named` are listed even if unchanged, which ties their ids to their names.
void writeNodeKeys(Json& json, const NodeTable& nodes, std::span<const NodeId> named,
                   const std::filesystem::path& folder);

NodeTable readNodeKeys(const JsonView& json, const std::filesystem::path& folder, const KnownModels& known,
                       Warnings& warnings, Progress& progress);

} // namespace sightline
