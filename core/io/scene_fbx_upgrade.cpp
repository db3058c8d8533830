#include "core/io/scene_fbx_upgrade.h"

#include "core/io/files.h"
#include "core/io/mapped_file.h"
#include "core/io/model_origin.h"
#include "core/io/models/fbx/fbx_tree.h"
#include "core/io/models/gltf/gltf_transform.h"
#include "core/support/text.h"

#include <glm/gtc/matrix_transform.hpp>

#include <cmath>
#include <limits>

namespace sightline {
namespace {

/// Rounding decided which nodes have shear, and how it is split. So this rounds as Assimp did, step for step.
class AssimpRounding {
public:
    AssimpRounding(const FbxProperties& properties, bool isText) : m_properties(properties), m_isText(isText) {}

    float rounded(double value) const {
        const double whole = m_isText && std::abs(value) >= 1e-4 ? std::trunc(value) : 0;
        return static_cast<float>(whole) + static_cast<float>(value - whole);
    }

    glm::dmat4 transform() const {
        const FbxRotationOrder order = fbxRotationOrderOf(m_properties);
        glm::mat4 matrix(1);
        for (const glm::mat4& link :
             {shift("Lcl Translation"), shift("RotationOffset"), shift("RotationPivot"), turn("PreRotation", fbxXyz),
              turn("Lcl Rotation", order), turn("PostRotation", fbxXyz), shift("RotationPivot", -1),
              shift("ScalingOffset"), shift("ScalingPivot"), stretch("Lcl Scaling"), shift("ScalingPivot", -1),
              shift("GeometricTranslation"), turn("GeometricRotation", order), stretch("GeometricScaling")})
            matrix = matrix * link;
        return matrix;
    }

private:
    static constexpr float epsilon = std::numeric_limits<float>::epsilon();

    glm::vec3 vector(const char* name, float plain) const {
        const glm::dvec3 exact = glm::clamp(m_properties.vector(name, plain), -1e30, 1e30);
        const glm::vec3 value(rounded(exact.x), rounded(exact.y), rounded(exact.z));
        return glm::dot(value - plain, value - plain) > epsilon ? value : glm::vec3(plain);
    }

    glm::mat4 shift(const char* name, float sign = 1) const {
        return glm::translate(glm::mat4(1), sign * vector(name, 0));
    }
    glm::mat4 stretch(const char* name) const { return glm::scale(glm::mat4(1), vector(name, 1)); }

    glm::mat4 turn(const char* name, const FbxRotationOrder& order) const {
        const glm::vec3 degrees = vector(name, 0);
        glm::mat4 matrix(1);
        for (const int axis : {order[2], order[1], order[0]}) {
            const float angle = std::abs(degrees[axis]) > epsilon ? degrees[axis] * 0.0174532925F : 0;
            const int a = (axis + 1) % 3;
            const int b = (axis + 2) % 3;
            glm::mat4 about(1);
            about[a][a] = about[b][b] = std::cos(angle);
            about[a][b] = std::sin(angle);
            about[b][a] = -about[a][b];
            matrix = matrix * about;
        }
        return matrix;
    }

    const FbxProperties& m_properties;
    bool m_isText;
};

/// Walks a file's tree and its model's side by side.
class FormerFbxNodes {
public:
    FormerFbxNodes(std::string_view bytes, const Model& model)
        : m_document(bytes, m_repeated), m_tree(m_document), m_model(model), m_isText(!isBinaryFbx(bytes)) {
        const FbxProperties& settings = m_document.settings();
        const float centimetres = AssimpRounding(settings, m_isText).rounded(settings.number("UnitScaleFactor", 1));
        addChildren(m_tree[0], Model::root, 0, centimetres / 100.0);
    }

    NodeTable nodes;
    std::vector<NodeId> presentIds{0, Model::root};

private:
    NodeId add(Node node, NodeId parent, NodeId presentId) {
        node.parent = parent;
        presentIds.push_back(presentId);
        return nodes.add(std::move(node));
    }

    void addChildren(const FbxNode& from, NodeId presentParent, NodeId parent, double scale) {
        std::vector<size_t> objects = from.children;
        std::erase_if(objects, [&](size_t index) { return m_tree[index].onlyHoldsCamera(); });
        const std::span<const NodeId> children = m_model.hierarchy.children(presentParent);
        for (size_t i = 0; i < children.size(); ++i) {
            Node node = m_model.nodes[children[i]];
            if (i >= objects.size()) { // A light.
                add(std::move(node), parent, children[i]);
                continue;
            }
            const FbxNode& object = m_tree[objects[i]];
            const std::string name = decodeText(object.object->rawName);
            const glm::dmat4 matrix = glm::scale(glm::dmat4(1), glm::dvec3(scale)) *
                                      AssimpRounding(object.object->properties, m_isText).transform();
            const auto [outer, inner] = splitTransform(matrix);
            node.name = name.empty() ? node.name : name;
            node.transform = inner.value_or(outer).matrix();
            const NodeId holder =
                inner ? add({.name = name + " shear", .transform = outer.matrix()}, parent, 0) : parent;
            addChildren(object, children[i], add(std::move(node), holder, children[i]), 1);
        }
    }

    Warnings m_repeated; ///< Reading the model has given them already.
    const FbxDocument m_document;
    const FbxTree m_tree;
    const Model& m_model;
    bool m_isText;
};

bool differOnlyByRounding(const glm::dmat4& a, const glm::dmat4& b) {
    for (int column = 0; column < 4; ++column)
        if (glm::distance(a[column], b[column]) > 1e-6 * glm::length(a[column]))
            return false;
    return true;
}

class FbxNodeUpgrader {
public:
    using Presents = std::map<std::shared_ptr<const Model>, FbxUpgrade::Present>;

    /// A node's place in the world, as version 1 had it and as it is now.
    struct Frame {
        NodeId id = 0;
        glm::dmat4 former{1};
        glm::dmat4 present{1};
        bool isShear = false;
    };

    FbxNodeUpgrader(NodeTable& nodes, const Presents& presents, const std::function<bool(NodeId)>& isNamed)
        : m_former(nodes), m_hierarchy(nodes), m_nodes(nodes), m_presents(presents), m_isNamed(isNamed) {}

    /// `dropped` is the transform of a "shear" node between `parent` and the children of `id`.
    void upgradeChildren(NodeId id, const Frame& parent, const glm::dmat4& dropped) {
        for (const NodeId child : m_hierarchy.children(id)) {
            const Node& former = m_former[child];
            const auto present = former.origin ? m_presents.find(former.origin->model) : m_presents.end();
            const bool isFbx = present != m_presents.end();
            const bool isShear = isFbx && present->second.ids[former.origin->node] == 0;
            if (isShear && !m_isNamed(child)) {
                m_nodes.erase(child);
                upgradeChildren(child, parent, former.transform);
                continue;
            }
            const glm::dmat4 local = dropped * former.transform;
            Node& node = m_nodes.edit(child);
            node.parent = parent.id;
            node.transform = local;
            if (!differOnlyByRounding(parent.former, parent.present) && std::isnormal(glm::determinant(parent.present)))
                node.transform = glm::inverse(parent.present) * parent.former * local;
            if (isShear)
                node.origin = nullptr;
            else if (isFbx)
                tieToModel(node, former, present->second, parent.isShear);
            upgradeChildren(child, {child, parent.former * local, parent.present * node.transform, isShear},
                            glm::dmat4(1));
        }
    }

private:
    /// Whatever the user left alone follows the model.
    void tieToModel(Node& node, const Node& former, const FbxUpgrade::Present& present, bool isInGroup) const {
        const Node fresh = nodeFrom(present.model, present.ids[former.origin->node]);
        const Node& original = former.origin->original();
        node.origin = fresh.origin;
        if (node.name == original.name)
            node.name = fresh.name;
        const NodeOrigin* above = former.parent != 0 ? m_former[former.parent].origin.get() : nullptr;
        if (isInGroup || !above || above->model != former.origin->model || above->node != original.parent)
            return;
        if (former.transform[3] == original.transform[3])
            node.transform[3] = fresh.transform[3];
        if (glm::dmat3(former.transform) == glm::dmat3(original.transform))
            node.transform = {fresh.transform[0], fresh.transform[1], fresh.transform[2], node.transform[3]};
    }

    const NodeTable m_former;
    const Hierarchy m_hierarchy;
    NodeTable& m_nodes;
    const Presents& m_presents;
    const std::function<bool(NodeId)>& m_isNamed;
};

} // namespace

std::shared_ptr<const Model> FbxUpgrade::formerModel(const std::shared_ptr<const Model>& model) {
    if (extensionOf(model->path) != ".fbx")
        return model;
    return MappedFile(model->path).read([&](std::string_view bytes) {
        const FormerFbxNodes former(bytes, *model);
        auto formerModel = makeModel(model->path, former.nodes, model->cameras, model->files);
        m_presentOfFormer[formerModel] = {model, former.presentIds};
        return formerModel;
    });
}

void FbxUpgrade::apply(NodeTable& nodes, const std::function<bool(NodeId)>& isNamed) const {
    if (!m_presentOfFormer.empty())
        FbxNodeUpgrader(nodes, m_presentOfFormer, isNamed).upgradeChildren(0, {}, glm::dmat4(1));
}

} // namespace sightline
