#pragma once

#include "core/scene/origin.h"
#include "core/support/error.h"
#include "core/support/progress.h"

#include <map>

// Ties nodes to the files that they came from, in a way that outlasts a new export of the file.
namespace sightline {

/// Of the camera group that a model's cameras hang on.
inline constexpr const char* modelCamerasName = "Cameras";

/// `nodes` are the file's own: ids from 1 without gaps, parents first.
std::shared_ptr<const Model> makeModel(const std::filesystem::path& path, const NodeTable& nodes,
                                       const CameraSet& cameras = {}, const InputFiles& files = {});

/// The nodes of a model file, or the points of a COLMAP model. Throws Error or Cancelled.
std::shared_ptr<const Model> readSourceModel(const std::filesystem::path& path, Warnings& warnings, Progress& progress);

/// A missing model, with an empty node for each of the name paths and for all on the way to them.
std::shared_ptr<Model> makeStandIn(const std::filesystem::path& path, const std::vector<std::string>& namePaths);

/// One of the model's nodes as the file has it, with its origin. Id and parent are still the model's.
Node nodeFrom(const std::shared_ptr<const Model>& model, NodeId id);

/// "Room/Table/Leg#2": the second child of that name. In names, `%`, `/` and `#` are written `%25`, `%2F` and `%23`.
std::string namePath(const Model& model, NodeId id);

class NamePathIndex {
public:
    explicit NamePathIndex(const Model& model);

    /// Zero if there is none. Where a new export has added, renamed or dropped the nodes above, the path is taken up
    /// again at the first name that only one node has.
    NodeId find(const std::string& path) const;

private:
    std::map<std::pair<NodeId, std::string>, NodeId> m_children;
    std::map<std::string, NodeId> m_onlyOfName; ///< Zero where there are several.
};

} // namespace sightline
