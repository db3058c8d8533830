#pragma once

#include "core/scene/hierarchy.h"
#include "core/scene/scene.h"

#include <filesystem>
#include <map>

namespace sightline {

/// A model file as it was read: what the user's changes are measured against. Never changed once it is shared.
struct Model {
    /// A nameless node above the file's own roots, which stands for the whole file.
    static constexpr NodeId root = 1;

    std::filesystem::path path; ///< Absolute.
    InputFiles files;           ///< All that was read for it: buffers, materials and textures too.
    /// Ids run without gaps, parents first. None of these has an origin.
    NodeTable nodes;
    Hierarchy hierarchy{nodes};
    /// By id: the node's name, made unique among its siblings. From the root down, these find it in a new export.
    std::vector<std::string> steps;
    CameraSet cameras;
    /// The file could not be read, and `nodes` holds empty stand-ins for those that the scene file mentioned.
    bool missing = false;
    /// Of a missing FBX model: the changes that wait for it are still those of a scene file of version 1.
    bool awaitsUpgrade = false;
};

/// Changes that wait for a missing model to come back.
struct PendingChanges {
    std::string json = "{}";                                    ///< Keys of the node's entry in the scene file.
    std::map<std::string, std::shared_ptr<const Image>> images; ///< Those that it names.
    std::vector<std::pair<NodeId, NodeId>> ids;                 ///< The runs that the entry keeps for its nodes.
};

struct NodeOrigin {
    std::shared_ptr<const Model> model;
    NodeId node = Model::root; ///< In the model.
    PendingChanges pending;

    const Node& original() const { return model->nodes[node]; }
};

inline bool isPlaceholder(const Node& node) {
    return node.origin && node.origin->model->missing;
}

inline bool isModelRoot(const Node& node) {
    return node.origin && node.origin->node == Model::root;
}

/// The nearest node at or above `id` that takes its transform from a model's file. Null if there is none.
inline const Node* innerModelNode(const NodeTable& nodes, NodeId id) {
    const Node* node = nodes.find(id);
    while (node && (!node->origin || isModelRoot(*node)))
        node = nodes.find(node->parent);
    return node;
}

} // namespace sightline
