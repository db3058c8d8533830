#include "core/io/models/fbx/fbx_tree.h"

#include "core/camera/pose.h"
#include "core/io/models/model_limits.h"
#include "core/support/text.h"

#include <cmath>

namespace sightline {
namespace {

/// From close by, a LOD group shows its finest level that goes by distance, and those that are always on.
std::vector<bool> shownFbxLevels(const FbxObject& group, size_t count) {
    enum Display { ByDistance, Always };
    std::vector<bool> shown(count);
    bool hasFinest = false;
    for (size_t level = 0; level < count; ++level) {
        const int64_t display = group.properties.integer("DisplayLevels|Level" + std::to_string(level));
        shown[level] = display == Always || (display == ByDistance && !hasFinest);
        hasFinest = hasFinest || display == ByDistance;
    }
    return shown;
}

} // namespace

bool FbxNode::onlyHoldsCamera() const {
    return children.empty() && object->first("Camera") && !object->first("Light") && object->all("Geometry").empty();
}

FbxTree::FbxTree(const FbxDocument& document) : m_document(document) {
    for (const FbxObject& layer : document.objects())
        if (layer.subkind == "DisplayLayer")
            for (const FbxObject* member : layer.all("Model"))
                m_layerShows[member] = layer.properties.integer("Show", 1) != 0;
    m_nodes.push_back({&document.root()});
    addChildren(0, 0);
}

void FbxTree::addChildren(size_t index, size_t depth) {
    FbxNode& parent = m_nodes[index];
    m_document.spend(bytesOfOpenNode + parent.object->rawName.size() + parent.object->inputs.size() * sizeof(size_t));
    requireWithin(limits::nodes, index);
    if (depth > limits::nodeDepth.most)
        for (size_t above = parent.parent; above != 0; above = m_nodes[above].parent)
            if (m_nodes[above].object == parent.object)
                throw Error("its objects form a cycle: " + inQuotes(parent.object->name()) + " is its own ancestor");
    requireWithin(limits::nodeDepth, depth);

    const auto children = parent.object->all("Model");
    const FbxObject* lodGroup = parent.object->first("LodGroup");
    const std::vector<bool> levels = lodGroup ? shownFbxLevels(*lodGroup, children.size()) : std::vector<bool>();
    // Blender hides an object alone, whatever its files say of inheriting.
    const bool passesOn = !m_document.isFrom("Blender");
    parent.showsAny = parent.shown;
    for (const FbxObject* object : children) {
        const FbxProperties& properties = object->properties;
        const FbxTransform transform(properties);
        FbxNode child{object, index, {}, parent.placement.child(transform), transform.geometric};
        const auto layer = m_layerShows.find(object);
        child.visible = lodGroup ? levels[parent.children.size()]
                                 : properties.number("Visibility", 1) != 0 && properties.integer("Show", 1) != 0;
        child.visible = child.visible && (layer == m_layerShows.end() || layer->second);
        const bool inherits = passesOn && properties.integer("Visibility Inheritance", 1) != 0;
        child.shown = child.visible && (parent.shown || !inherits);

        const size_t added = m_nodes.size();
        m_nodes.push_back(std::move(child));
        m_indices.emplace(object, added);
        parent.children.push_back(added);
        addChildren(added, depth + 1);
        parent.showsAny = parent.showsAny || m_nodes[added].showsAny;
    }
}

size_t FbxTree::indexOf(const FbxObject* object) const {
    const auto found = m_indices.find(object);
    return found == m_indices.end() ? 0 : found->second;
}

glm::dmat4 aimedAtFbxTarget(const FbxTree& tree, size_t index, const glm::dmat4& looking, const glm::dvec3& worldUp,
                            double roll, const std::function<glm::dmat4(size_t)>& frameOf) {
    const size_t target = tree.indexOf(tree[index].object->at("LookAtProperty"));
    if (target == 0)
        return looking;
    const Pose pose = Pose::fromWorldMatrix(looking);
    const glm::dvec3 front = glm::normalize(glm::dvec3(frameOf(target)[3]) - pose.position);
    if (!(glm::distance(front, pose.front()) > 1e-5)) // Its rotation has the aim already, and the roll with it.
        return looking;
    const size_t upTarget = tree.indexOf(tree[index].object->at("UpVectorProperty"));
    const glm::dvec3 up = upTarget != 0 ? glm::normalize(glm::dvec3(frameOf(upTarget)[3]) - pose.position) : worldUp;
    const glm::dvec3 pole = std::isfinite(up.x) ? up : worldUp;
    Angles angles = anglesTowards(front, pole);
    angles.roll = -roll;
    return Pose{pose.position, rotationOf(angles, pole)}.worldMatrix();
}

} // namespace sightline
