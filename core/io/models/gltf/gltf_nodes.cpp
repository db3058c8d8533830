#include "core/io/models/gltf/gltf_nodes.h"

#include "core/io/models/gltf/gltf_accessor.h"
#include "core/io/models/model_limits.h"

#include <glm/gtc/type_ptr.hpp>

namespace sightline {
namespace {

glm::dmat4 gltfMatrixOf(const JsonView& node) {
    if (const auto matrix = node.find("matrix"))
        return glm::dmat4(glm::dmat4x3(glm::make_mat4(matrix->numbers(16).data())));
    return gltfTransformOfNode(node).matrix();
}

void linkGltfNodes(std::vector<GltfNode>& nodes) {
    for (size_t index = 0; index < nodes.size(); ++index) {
        for (const JsonView& reference : nodes[index].json.items("children")) {
            const size_t child = gltfIndex(reference, nodes.size());
            if (nodes[child].parent)
                reference.fail("node " + std::to_string(child) + " has two parents, or lies in a cycle");
            nodes[child].parent = index;
            nodes[index].children.push_back(child);
        }
    }
}

/// Sets the transforms of a node and all below it, and lists them.
void placeGltfNode(std::vector<GltfNode>& nodes, size_t index, size_t depth, std::vector<size_t>& placed) {
    requireWithin(limits::nodeDepth, depth);
    GltfNode& node = nodes[index];
    node.local = gltfMatrixOf(node.json);
    node.world = node.parent ? nodes[*node.parent].world * node.local : node.local;
    placed.push_back(index);
    for (const size_t child : node.children)
        placeGltfNode(nodes, child, depth + 1, placed);
}

/// By node: whether the default scene lists it. A file without scenes shows everything.
std::vector<bool> listedInGltfScene(const GltfFile& file, size_t nodeCount) {
    const JsonView& json = file.json();
    std::vector<bool> listed(nodeCount, json.items("scenes").empty());
    if (!json.items("scenes").empty()) {
        const JsonView scene = json.has("scene") ? file.item("scenes", json["scene"]) : json["scenes"].at(0);
        for (const JsonView& reference : scene.items("nodes"))
            listed[gltfIndex(reference, nodeCount)] = true;
    }
    return listed;
}

std::optional<JsonView> gltfInstanceAttributes(const JsonView& node) {
    const auto instancing = gltfExtension(node, "EXT_mesh_gpu_instancing");
    return instancing && node.has("mesh") ? instancing->find("attributes") : std::nullopt;
}

} // namespace

GltfTransform gltfTransformOfNode(const JsonView& node) {
    GltfTransform transform;
    if (const auto translation = node.find("translation"))
        transform.translation = translation->vec3();
    if (const auto rotation = node.find("rotation"))
        transform.rotation = rotation->vec4();
    if (const auto scale = node.find("scale"))
        transform.scale = scale->vec3();
    return transform;
}

GltfTree readGltfTree(const GltfFile& file) {
    GltfTree tree;
    const auto items = file.json().items("nodes");
    tree.nodes.reserve(items.size());
    for (const JsonView& json : items)
        tree.nodes.push_back({json});
    linkGltfNodes(tree.nodes);

    std::vector<size_t> placed;
    for (size_t index = 0; index < items.size(); ++index)
        if (!tree.nodes[index].parent)
            placeGltfNode(tree.nodes, index, 1, placed);
    if (placed.size() < items.size())
        file.json()["nodes"].fail("they form a cycle: a node is its own ancestor");

    std::vector<bool> shown = listedInGltfScene(file, items.size());
    for (const size_t index : placed) {
        GltfNode& node = tree.nodes[index];
        if (node.parent && !shown[*node.parent])
            node.parent.reset();
        shown[index] = shown[index] || node.parent;
        if (shown[index])
            tree.shown.push_back(index);
    }
    return tree;
}

size_t gltfInstanceCount(const GltfFile& file, const JsonView& node) {
    size_t count = 0;
    if (const auto attributes = gltfInstanceAttributes(node))
        for (const std::string& name : attributes->keys())
            count = std::max(count, gltfSize(file.item("accessors", (*attributes)[name]), "count"));
    return count;
}

std::vector<glm::dmat4> readGltfInstances(const GltfFile& file, const JsonView& node) {
    std::vector<glm::dmat4> transforms(gltfInstanceCount(file, node));
    if (transforms.empty())
        return transforms;
    const JsonView attributes = *gltfInstanceAttributes(node);
    const auto read = [&]<typename T>(const char* name, const T& fallback) {
        auto values = attributes.has(name) ? GltfAccessor(file, attributes[name]).read<T>()
                                           : std::vector<T>(transforms.size(), fallback);
        if (values.size() != transforms.size())
            attributes.fail("their counts differ");
        return values;
    };
    const auto translations = read("TRANSLATION", glm::vec3(0));
    const auto rotations = read("ROTATION", glm::vec4(0, 0, 0, 1));
    const auto scales = read("SCALE", glm::vec3(1));
    for (size_t i = 0; i < transforms.size(); ++i)
        transforms[i] = GltfTransform{translations[i], rotations[i], scales[i]}.matrix();
    return transforms;
}

} // namespace sightline
