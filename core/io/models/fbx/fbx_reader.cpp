#include "core/io/models/fbx/fbx_cameras.h"
#include "core/io/models/fbx/fbx_materials.h"
#include "core/io/models/fbx/fbx_mesh.h"
#include "core/io/models/mesh_building.h"
#include "core/io/models/model_check.h"
#include "core/io/models/model_limits.h"
#include "core/support/parallel.h"
#include "core/support/text.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <cmath>
#include <iterator>

namespace sightline {
namespace {

/// None for one that is dark. Area and volume lights become points.
std::optional<Light> lightFromFbx(const FbxProperties& properties) {
    enum Type { Point, Directional, Spot };
    const glm::dvec3 color = glm::clamp(properties.vector("Color", 1), 0.0, 1e6);
    const double brightest = std::max({color.r, color.g, color.b});
    const double intensity = std::min(brightest * properties.number("Intensity", 100) / 100, 1e12);
    if (!(intensity > 0))
        return std::nullopt;
    Light light{.color = color / brightest, .intensity = intensity};
    if (properties.integer("LightType") == Directional)
        light.kind = Light::Kind::Sun;
    if (properties.integer("LightType") == Spot) {
        light.kind = Light::Kind::Spot;
        light.outerAngle =
            std::clamp(properties.number("OuterAngle", properties.number("Cone angle", 45)) / 2, 0.01, 90.0);
        light.innerAngle =
            std::clamp(properties.number("InnerAngle", properties.number("HotSpot", 0)) / 2, 0.0, light.outerAngle);
    }
    return light;
}

/// A scene's node stands for the space of an FBX node's mesh, so that instances share their vertices whatever their
/// geometric transforms. Its children take that transform back.
class FbxReader {
public:
    explicit FbxReader(const ModelSource& source)
        : m_source(source), m_document(source.bytes, source.warnings), m_tree(m_document),
          m_materials(m_document, source) {}

    Scene read() {
        m_scene.up = m_document.up();
        if (m_document.isLeftHanded())
            m_source.warnings.emplace_back(
                "says that its axes are left-handed. Its coordinates are kept, so if it looks "
                "mirrored, scale it by -1 along X");
        planMeshes();
        parallelFor(m_meshes.size(), 1, [&](size_t i, size_t) {
            m_source.progress.report(0.2 + 0.7 * static_cast<double>(i) / static_cast<double>(m_meshes.size()));
            readMesh(m_meshes[i]);
        });
        m_document.spend(0); // A mesh that went past the limit is not just left out.
        for (const SharedMesh& mesh : m_meshes)
            std::ranges::copy(mesh.read.warnings, std::back_inserter(m_source.warnings));
        for (const size_t index : m_tree[0].children)
            addNode(index, 0, glm::scale(glm::dmat4(1), glm::dvec3(m_document.unit())));
        m_scene.cameras = readFbxCameras(m_document, m_tree, m_source);
        return std::move(m_scene);
    }

private:
    struct SharedMesh {
        const FbxObject* geometry;
        const FbxNode* node; ///< The first that has it.
        FbxMesh read;
        std::vector<std::shared_ptr<const Geometry>> geometries; ///< Moved here from its pieces.
    };

    void planMeshes() {
        std::map<std::string_view, std::vector<const FbxObject*>> leftOut; // Nodes, by their kind of geometry.
        for (const FbxNode& node : m_tree.nodes()) {
            for (const FbxObject* geometry : node.object->all("Geometry")) {
                if (geometry->subkind != "Mesh" && geometry->subkind != "Line")
                    leftOut[geometry->subkind].push_back(node.object);
                else if (m_meshIndices.emplace(geometry, m_meshes.size()).second)
                    m_meshes.push_back({geometry, &node});
            }
        }
        for (const auto& [kind, nodes] : leftOut)
            m_source.warnings.push_back("left out " + inQuotes(nodes.front()->name()) +
                                        (nodes.size() > 1 ? " and " + std::to_string(nodes.size() - 1) + " more" : "") +
                                        " of the kind " + std::string(kind) +
                                        "; convert NURBS and patches to polygons before exporting");
    }

    void readMesh(SharedMesh& mesh) const {
        try {
            const FbxPoints points = readFbxPoints(m_document, m_tree, *mesh.node, *mesh.geometry);
            mesh.read = readFbxMesh(m_document, *mesh.geometry, points, m_materials.uvSets());
        } catch (const Error& error) {
            mesh.read.warnings.push_back("left out the mesh of " + inQuotes(mesh.node->object->name()) + ": " +
                                         error.what());
        }
        for (FbxMesh::Piece& piece : mesh.read.pieces)
            mesh.geometries.push_back(checkedGeometry(std::move(piece.geometry)));
    }

    std::vector<Part> partsOf(const FbxObject& node) {
        std::vector<Part> parts;
        const auto materials = node.all("Material");
        for (const FbxObject* geometry : node.all("Geometry")) {
            if (!m_meshIndices.contains(geometry))
                continue;
            const SharedMesh& mesh = m_meshes[m_meshIndices.at(geometry)];
            requireWithin(limits::parts, m_partCount += mesh.geometries.size());
            m_document.spend(mesh.geometries.size() * bytesOfOpenPart);
            for (size_t i = 0; i < mesh.geometries.size(); ++i) {
                const auto slot = static_cast<size_t>(mesh.read.pieces[i].slot);
                parts.push_back({mesh.geometries[i], slot < materials.size()
                                                         ? m_materials.get(*materials[slot], mesh.read.secondUvSet)
                                                         : plainMaterialFor(*mesh.geometries[i])});
            }
        }
        return parts;
    }

    /// `toParent` leads from the FBX parent's space to that of the scene's node `parent`.
    void addNode(size_t index, NodeId parent, const glm::dmat4& toParent) {
        const FbxNode& from = m_tree[index];
        if (from.onlyHoldsCamera())
            return;
        m_source.progress.throwIfCancelled();
        Node node{.parent = parent,
                  .name = from.object->name(),
                  .transform = toParent * from.placement.local * from.geometric,
                  .parts = partsOf(*from.object),
                  .hidden = !from.showsAny && (!from.visible || m_tree[from.parent].showsAny)};
        if (node.name.empty() && node.parts.empty())
            node.name = "Group";
        // Hiding a node hides all below it. Where the file hides one alone, its mesh moves to a child.
        const bool isHiddenAlone = !from.shown && from.showsAny;
        Node hiddenMesh{.name = node.name, .hidden = true};
        if (isHiddenAlone)
            hiddenMesh.parts.swap(node.parts);
        const NodeId id = hiddenMesh.parent = m_scene.nodes.add(std::move(node));
        for (const size_t child : from.children)
            addNode(child, id, glm::inverse(from.geometric));
        if (const FbxObject* light = from.object->first("Light"))
            addLight(index, id, light->properties, isHiddenAlone);
        if (!hiddenMesh.parts.empty())
            m_scene.nodes.add(std::move(hiddenMesh));
    }

    /// It is a child of its node, since an FBX light shines down -Y.
    void addLight(size_t index, NodeId holder, const FbxProperties& properties, bool hidden) {
        const FbxNode& from = m_tree[index];
        Node node{.parent = holder,
                  .name = from.object->rawName.empty() ? "Light" : from.object->name(),
                  .transform = glm::dmat4(rotationAbout({1, 0, 0}, -90)),
                  .light = lightFromFbx(properties),
                  .hidden = hidden || properties.integer("CastLight", 1) == 0};
        const glm::dmat4 shining = from.frame() * node.transform;
        const glm::dmat4 aimed = aimedAtFbxTarget(m_tree, index, shining, m_scene.up, 0,
                                                  [this](size_t other) { return m_tree[other].frame(); });
        if (aimed != shining && std::isnormal(glm::determinant(shining)))
            node.transform = glm::inverse(from.frame()) * aimed;
        if (node.light)
            m_scene.nodes.add(std::move(node));
    }

    const ModelSource& m_source;
    const FbxDocument m_document;
    const FbxTree m_tree;
    FbxMaterials m_materials;
    std::vector<SharedMesh> m_meshes;
    std::unordered_map<const FbxObject*, size_t> m_meshIndices;
    uint64_t m_partCount = 0;
    Scene m_scene;
};

} // namespace

Scene parseFbx(const ModelSource& source) {
    return FbxReader(source).read();
}

} // namespace sightline
