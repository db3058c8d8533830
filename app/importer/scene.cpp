#include "app/importer/conversion.h"
#include "core/io/files.h"
#include "core/io/models/mesh_building.h"
#include "core/io/models/model_check.h"
#include "core/io/models/model_limits.h"
#include "core/scene/hierarchy.h"
#include "core/support/text.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace sightline {
namespace {

glm::dmat4 matrixFromAssimp(const aiMatrix4x4& from) {
    glm::dmat4 matrix(1);
    for (int column = 0; column < 4; ++column)
        for (int row = 0; row < 3; ++row)
            matrix[column][row] = from[row][column];
    return matrix;
}

/// A 3DS mesh has only triangles, to which Assimp gives normals by their smoothing groups.
Geometry geometryFromAssimp(const aiMesh& mesh) {
    Geometry geometry{.kind = GeometryKind::Triangles};
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces))
        geometry.indices.insert(geometry.indices.end(), face.mIndices, face.mIndices + face.mNumIndices);
    checkIndices(geometry.indices, mesh.mNumVertices);
    for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
        geometry.positions.push_back(fromAssimp(mesh.mVertices[i]));
        if (mesh.HasNormals())
            geometry.normals.push_back(fromAssimp(mesh.mNormals[i]));
        if (mesh.HasTextureCoords(0))
            geometry.uvs[0].emplace_back(mesh.mTextureCoords[0][i].x, 1 - mesh.mTextureCoords[0][i].y);
    }
    return geometry;
}

std::optional<Light> lightFromAssimp(const aiLight& from) {
    const glm::vec3 color(from.mColorDiffuse.r, from.mColorDiffuse.g, from.mColorDiffuse.b);
    Light light{.intensity = std::max({color.r, color.g, color.b})};
    if (!std::isfinite(light.intensity) || light.intensity <= 0)
        return std::nullopt;
    light.color = color / static_cast<float>(light.intensity);
    if (from.mType == aiLightSource_SPOT) {
        light.kind = Light::Kind::Spot;
        light.outerAngle = glm::degrees(from.mAngleOuterCone) / 2;
        light.innerAngle = glm::degrees(from.mAngleInnerCone) / 2;
    }
    return light;
}

class SceneConverter {
public:
    SceneConverter(const aiScene& imported, const ModelSource& source) : m_imported(imported), m_source(source) {}

    Scene convert() {
        readUpAndUnit();
        const auto materials = convertMaterials(m_imported, m_source);
        for (const aiMesh* mesh : std::span(m_imported.mMeshes, m_imported.mNumMeshes)) {
            const auto geometry = checkedGeometry(mesh->HasFaces() ? geometryFromAssimp(*mesh) : Geometry());
            const auto& material = materials.at(mesh->mMaterialIndex);
            m_parts.push_back({geometry, material ? material : plainMaterialFor(*geometry)});
        }
        const aiNode& root = *m_imported.mRootNode;
        if (root.mNumMeshes > 0)
            addNode(root, 0, m_toMetres, 1);
        else
            for (const aiNode* child : std::span(root.mChildren, root.mNumChildren))
                addNode(*child, 0, m_toMetres * matrixFromAssimp(child->mTransformation), 1);
        addLights();
        addCameras();
        return std::move(m_scene);
    }

private:
    /// Assimp's root turns the model to +Y up and scales it.
    void readUpAndUnit() {
        const glm::dmat4 root = matrixFromAssimp(m_imported.mRootNode->mTransformation);
        const double metres = glm::length(root[0]);
        m_scene.up = glm::round(yUp * glm::dmat3(root) / metres) + 0.0;
        if (!std::isfinite(metres) || metres <= 0 || glm::length(m_scene.up) != 1)
            throw Error("its unit or up axis makes no sense");
        m_toMetres = glm::scale(glm::dmat4(1), glm::dvec3(metres));
    }

    void addNode(const aiNode& from, NodeId parent, const glm::dmat4& transform, size_t depth) {
        requireWithin(limits::nodeDepth, depth);
        requireWithin(limits::nodes, m_scene.nodes.size() + 1);
        Node node{.parent = parent, .name = fromAssimp(from.mName), .transform = transform};
        for (const unsigned mesh : std::span(from.mMeshes, from.mNumMeshes))
            node.parts.push_back(m_parts.at(mesh));
        const NodeId id = m_scene.nodes.add(std::move(node));
        if (from.mNumMeshes == 0 || !m_byName.contains(m_scene.nodes[id].name))
            m_byName[m_scene.nodes[id].name] = id;
        for (const aiNode* child : std::span(from.mChildren, from.mNumChildren))
            addNode(*child, id, matrixFromAssimp(child->mTransformation), depth + 1);
    }

    void addLights() {
        for (const aiLight* from : std::span(m_imported.mLights, m_imported.mNumLights)) {
            Node node{.name = fromAssimp(from->mName),
                      .transform =
                          facing(fromAssimp(from->mPosition), fromAssimp(from->mDirection), fromAssimp(from->mUp)),
                      .light = lightFromAssimp(*from)};
            node.transform = m_toMetres * node.transform; // Its place is in the world already, whatever its node says.
            if (node.light)
                m_scene.nodes.add(std::move(node));
        }
    }

    Camera cameraOf(const Optics& optics) const {
        Camera camera = Camera::fromPose(Pose::fromWorldMatrix(m_toMetres * optics.world));
        camera.lens.setSpread(2 * optics.halfHeight);
        camera.lens.sensor.y = camera.lens.sensor.x / optics.aspect;
        return camera;
    }

    void addCameras() {
        const auto allOptics = read3dsOptics(m_source.bytes);
        const Hierarchy hierarchy(m_scene.nodes);
        std::vector<Preset> presets;
        for (const aiCamera* from : std::span(m_imported.mCameras, m_imported.mNumCameras)) {
            const std::string name = fromAssimp(from->mName);
            const auto optics = allOptics.find(name);
            const NodeId id = m_byName[name];
            if (optics != allOptics.end() && std::isfinite(optics->second.halfHeight) && optics->second.halfHeight > 0)
                presets.push_back({.name = name, .camera = cameraOf(optics->second)});
            else
                m_source.warnings.push_back("left out the camera " + inQuotes(name) + ", which has no field of view");
            if (id != 0 && hierarchy.children(id).empty() && m_scene.nodes[id].parts.empty())
                m_scene.nodes.edit(id).hidden = true; // And so not written.
        }
        m_scene.cameras.add(std::move(presets));
    }

    const aiScene& m_imported;
    const ModelSource& m_source;
    glm::dmat4 m_toMetres{1};
    std::vector<Part> m_parts;
    std::map<std::string, NodeId> m_byName; ///< How cameras name their nodes.
    Scene m_scene;
};

} // namespace

std::string fromAssimp(const aiString& text) {
    return decodeText(text.C_Str());
}

glm::dmat4 facing(const glm::dvec3& position, const glm::dvec3& front, const glm::dvec3& up) {
    const glm::dvec3 direction = glm::length(front) > 0 ? front : glm::dvec3(0, 0, -1);
    const glm::dvec3 pole = glm::length(up) > 0 ? glm::normalize(up) : yUp;
    return Pose{position, rotationOf(anglesTowards(direction, pole), pole)}.worldMatrix();
}

Scene convertScene(const aiScene& imported, const ModelSource& source) {
    return SceneConverter(imported, source).convert();
}

} // namespace sightline
