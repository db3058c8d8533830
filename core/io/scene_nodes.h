#pragma once

#include "core/io/scene_entry.h"
#include "core/io/scene_file.h"

// The "nodes" and "images" of a scene file. An entry that names a model brings the model's nodes below it along
// without listing them: it only says which of them were changed or removed, and which ids they have.
namespace sightline {

/// The absolute folder `wanted` through the links that the user chose it by, unless the way to it from the scene's
/// `folder` is shorter without them. So what moves along with a scene is found again.
std::filesystem::path byShortestWay(const std::filesystem::path& wanted, const std::filesystem::path& folder);

/// The nodes of `named` are listed even if unchanged, which ties their ids to their names.
void writeNodeKeys(Json& json, const NodeTable& nodes, std::span<const NodeId> named,
                   const std::filesystem::path& folder);

NodeTable readNodeKeys(const JsonView& json, int version, const std::filesystem::path& folder, const KnownModels& known,
                       Warnings& warnings, Progress& progress);

} // namespace sightline
