#include "core/io/models/gltf/gltf_accessor.h"
#include "core/io/models/gltf/gltf_cameras.h"
#include "core/io/models/gltf/gltf_materials.h"
#include "core/io/models/gltf/gltf_nodes.h"
#include "core/io/models/gltf/gltf_primitive.h"
#include "core/io/models/model_limits.h"
#include "core/support/parallel.h"

#include <algorithm>
#include <map>

namespace sightline {
namespace {

Light lightFromGltf(const JsonView& json) {
    const std::string& type = json["type"].string();
    Light light;
    light.kind = type == "directional" ? Light::Kind::Sun : type == "spot" ? Light::Kind::Spot : Light::Kind::Point;
    if (const auto color = json.find("color"))
        light.color = glm::clamp(color->vec3(), 0.0, 1.0);
    light.intensity = std::clamp(json.number("intensity", 1), 0.0, 1e12);
    light.range = std::clamp(json.number("range", 0), 0.0, 1e12);
    if (const auto spot = json.find("spot")) {
        light.outerAngle = std::clamp(glm::degrees(spot->number("outerConeAngle", glm::radians(45.0))), 0.01, 90.0);
        light.innerAngle = std::clamp(glm::degrees(spot->number("innerConeAngle", 0)), 0.0, light.outerAngle);
    }
    return light;
}

class GltfReader {
public:
    explicit GltfReader(const ModelSource& source) : m_source(source), m_file(source), m_tree(readGltfTree(m_file)) {}

    Scene read() {
        planMeshes();
        checkLimits();
        readMeshes();
        std::vector<NodeId> ids(m_tree.nodes.size());
        for (const size_t index : m_tree.shown) {
            const auto parent = m_tree.nodes[index].parent;
            ids[index] = addNode(index, parent ? ids[*parent] : 0);
        }
        m_scene.cameras.add(std::move(m_presets));
        return std::move(m_scene);
    }

private:
    /// A mesh in one pose, which all nodes that neither skin nor morph it share.
    struct PosedMesh {
        JsonView json;
        const GltfNode* node;
        size_t placings = 0;
        std::vector<Part> parts;
    };

    void planMeshes() {
        std::map<size_t, size_t> shared;
        size_t nodeCount = m_tree.shown.size();
        m_meshOfNode.resize(m_tree.nodes.size());
        for (const size_t index : m_tree.shown) {
            const JsonView& node = m_tree.nodes[index].json;
            const auto mesh = node.find("mesh");
            if (!mesh)
                continue;
            size_t posed = m_meshes.size();
            if (!node.has("skin") && !node.has("weights"))
                posed = shared.try_emplace(gltfIndex(*mesh, m_file.json()["meshes"].size()), posed).first->second;
            if (posed == m_meshes.size())
                m_meshes.push_back({m_file.item("meshes", *mesh), &m_tree.nodes[index]});
            m_meshOfNode[index] = posed;
            const size_t instances = gltfInstanceCount(m_file, node);
            m_meshes[posed].placings += std::max<size_t>(instances, 1);
            nodeCount += instances;
        }
        requireWithin(limits::nodes, nodeCount);
    }

    size_t claimedCount(const std::optional<JsonView>& reference) const {
        return reference ? gltfSize(m_file.item("accessors", *reference), "count") : 0;
    }

    /// A small file can use the same data many times over, so this comes before any of it is read.
    void checkLimits() const {
        uint64_t parts = 0;
        for (const PosedMesh& mesh : m_meshes)
            parts += mesh.placings * mesh.json["primitives"].size();
        requireWithin(limits::parts, parts);
        uint64_t vertices = 0;
        uint64_t corners = 0;
        uint64_t drawnCorners = 0;
        for (const PosedMesh& mesh : m_meshes) {
            for (const JsonView& primitive : mesh.json.items("primitives")) {
                const size_t positions = claimedCount(primitive["attributes"].find("POSITION"));
                const size_t own = primitive.has("indices") ? claimedCount(primitive["indices"]) : positions;
                requireWithin(limits::vertices, vertices += std::min(positions, own));
                requireWithin(limits::corners, corners += own);
                requireWithin(limits::drawnCorners, drawnCorners += own * mesh.placings);
            }
        }
    }

    GltfRestPose restPoseOf(const PosedMesh& mesh) const {
        const JsonView& node = mesh.node->json;
        GltfRestPose pose;
        for (const JsonView& weight : (node.has("weights") ? node : mesh.json).items("weights"))
            pose.morphWeights.push_back(weight.number());
        if (!node.has("skin") || glm::determinant(mesh.node->world) == 0)
            return pose;
        const JsonView skin = m_file.item("skins", node["skin"]);
        const auto joints = skin.items("joints");
        pose.joints.assign(joints.size(), glm::mat4(1));
        if (const auto binds = skin.find("inverseBindMatrices"))
            pose.joints = GltfAccessor(m_file, *binds).read<glm::mat4>();
        if (pose.joints.size() < joints.size())
            skin.fail("has fewer inverse bind matrices than joints");
        // The joints alone place a skinned mesh, so its node's own transform is taken back.
        const glm::dmat4 toNode = glm::inverse(mesh.node->world);
        for (size_t i = 0; i < joints.size(); ++i)
            pose.joints[i] =
                toNode * m_tree.nodes[gltfIndex(joints[i], m_tree.nodes.size())].world * glm::dmat4(pose.joints[i]);
        return pose;
    }

    void readMeshes() {
        const auto materials = readGltfMaterials(m_file, m_source);
        std::atomic<bool> anyEmpty = false;
        parallelFor(m_meshes.size(), 1, [&](size_t index, size_t) {
            PosedMesh& mesh = m_meshes[index];
            const GltfRestPose pose = restPoseOf(mesh);
            for (const JsonView& primitive : mesh.json.items("primitives")) {
                m_source.progress.report(0.3 + 0.6 * static_cast<double>(index) / static_cast<double>(m_meshes.size()));
                const auto material = primitive.find("material");
                if (const auto geometry = readGltfPrimitive(m_file, primitive, pose))
                    mesh.parts.push_back({geometry, material ? materials[gltfIndex(*material, materials.size())]
                                                             : plainMaterialFor(*geometry)});
                else
                    anyEmpty = true;
            }
        });
        if (anyEmpty)
            m_source.warnings.emplace_back("left out a part of a mesh that has nothing to draw");
    }

    /// Zero for a node that was only there to hold a camera.
    NodeId addNode(size_t index, NodeId parent) {
        const GltfNode& from = m_tree.nodes[index];
        Node node{.parent = parent, .name = from.json.string("name", "")};
        node.transform = from.parent ? from.local : from.world;
        if (const auto use = gltfExtension(from.json, "KHR_lights_punctual")) {
            const JsonView lights = m_file.json()["extensions"]["KHR_lights_punctual"]["lights"];
            node.light = lightFromGltf(lights.at(gltfIndex((*use)["light"], lights.size())));
        }
        if (const auto reference = from.json.find("camera")) {
            const JsonView camera = m_file.item("cameras", *reference);
            m_presets.push_back({.name = node.name.empty() ? camera.string("name", "") : node.name,
                                 .camera = cameraFromGltf(camera, from.world)});
            if (from.children.empty() && !node.light && !m_meshOfNode[index])
                return 0;
        }
        if (m_meshOfNode[index])
            return addMeshNode(std::move(node), m_meshes[*m_meshOfNode[index]], from.json);
        if (node.name.empty())
            node.name = node.light ? "Light" : "Group";
        return m_scene.nodes.add(std::move(node));
    }

    NodeId addMeshNode(Node node, const PosedMesh& mesh, const JsonView& json) {
        if (node.name.empty())
            node.name = mesh.json.string("name", "Mesh");
        const auto instances = readGltfInstances(m_file, json);
        if (instances.empty()) {
            node.parts = mesh.parts;
            return m_scene.nodes.add(std::move(node));
        }
        const NodeId id = m_scene.nodes.add(std::move(node));
        for (size_t i = 0; i < instances.size(); ++i)
            m_scene.nodes.add({.parent = id,
                               .name = "Instance " + std::to_string(i + 1),
                               .transform = instances[i],
                               .parts = mesh.parts});
        return id;
    }

    const ModelSource& m_source;
    const GltfFile m_file;
    const GltfTree m_tree;
    std::vector<PosedMesh> m_meshes;
    std::vector<std::optional<size_t>> m_meshOfNode;
    std::vector<Preset> m_presets;
    Scene m_scene;
};

} // namespace

Scene parseGltf(const ModelSource& source) {
    return GltfReader(source).read();
}

} // namespace sightline
