#include "core/io/models/collada/collada_mesh.h"

#include <QByteArray>
#include <QList>

#include <algorithm>

namespace sightline {
namespace {

/// The node and those above it, innermost first.
std::vector<XmlNode> colladaLineageOf(XmlNode node) {
    std::vector<XmlNode> lineage;
    for (; std::string_view(node.name()) == "node"; node = node.parent()) {
        lineage.push_back(node);
        requireWithin(limits::nodeDepth, lineage.size());
    }
    return lineage;
}

glm::dmat4 colladaWorldOf(XmlNode node) {
    glm::dmat4 world(1);
    for (const XmlNode each : colladaLineageOf(node))
        world = colladaTransformOf(each) * world;
    return world;
}

/// Several figures may use the same names, so one in the instance's own skeleton comes first.
XmlNode colladaJoint(const ColladaFile& file, std::string_view name, const std::set<XmlNode>& skeleton) {
    const std::span<const XmlNode> joints = file.joints(name);
    for (const XmlNode joint : joints)
        if (std::ranges::any_of(colladaLineageOf(joint), [&](XmlNode each) { return skeleton.contains(each); }))
            return joint;
    return joints.empty() ? XmlNode() : joints.front();
}

/// For each joint: from the pose that the mesh was bound in to the world.
std::vector<glm::dmat4> colladaJointMoves(ColladaFile& file, XmlNode skin, XmlNode instance, const Progress& progress) {
    std::set<XmlNode> skeleton;
    for (const XmlNode root : instance.children("skeleton"))
        skeleton.insert(file.find("node", withoutBlanks(root.child_value())));
    const XmlNode source = file.sourceOf(colladaInput(skin.child("joints"), "JOINT"), skin);
    const ColladaArray& binds = file.arrayOf(colladaInput(skin.child("joints"), "INV_BIND_MATRIX"), skin);
    const QByteArray names = source.child_value(source.child("Name_array") ? "Name_array" : "IDREF_array");
    std::vector<glm::dmat4> moves;
    for (const QByteArray& name : names.simplified().split(' ')) {
        progress.throwIfCancelled();
        const XmlNode joint = name.isEmpty() ? XmlNode() : colladaJoint(file, name.constData(), skeleton);
        moves.push_back(joint ? colladaWorldOf(joint) * binds.matrixAt(moves.size()) : glm::dmat4(1));
    }
    return moves;
}

} // namespace

std::vector<glm::dmat4> colladaSkinBends(ColladaFile& file, XmlNode skin, XmlNode instance, const ModelSource& source) {
    const XmlNode table = skin.child("vertex_weights");
    const XmlNode jointInput = colladaInput(table, "JOINT");
    const XmlNode weightInput = colladaInput(table, "WEIGHT");
    const glm::dmat4 holder = colladaWorldOf(instance.parent());
    if (!jointInput || !weightInput || !colladaInput(skin.child("joints"), "INV_BIND_MATRIX") ||
        glm::determinant(holder) == 0)
        return {};
    const glm::dmat4 toNode = glm::inverse(holder); // The joints alone place a skinned mesh.
    glm::dmat4 bindShape = ColladaArray{colladaNumbers(skin.child("bind_shape_matrix"))}.matrixAt(0);
    const XmlNode tool = file.root().child("asset").child("contributor").child("authoring_tool");
    if (withoutBlanks(tool.child_value()).starts_with("Blender")) // Its bind shape stops at the mesh's parent.
        bindShape = holder * bindShape;
    const std::vector<glm::dmat4> moves = colladaJointMoves(file, skin, instance, source.progress);
    const ColladaArray& weights = file.arrayOf(weightInput, skin);

    const size_t jointOffset = jointInput.attribute("offset").as_uint();
    const size_t weightOffset = weightInput.attribute("offset").as_uint();
    const size_t stride = std::max(jointOffset, weightOffset) + 1;
    const std::vector<uint32_t> pairs = xmlIndices(table, table.child_value("v"));
    std::vector<glm::dmat4> bends;
    for (size_t at = 0; const uint32_t count : xmlIndices(table, table.child_value("vcount"))) {
        glm::dmat4 sum(0);
        for (uint32_t i = 0; i < count; ++i, at += stride) {
            if (at + stride > pairs.size())
                failAt(table, "counts more weights than it has");
            const uint32_t joint = pairs[at + jointOffset];
            sum += weights.at(pairs[at + weightOffset]).x * (joint < moves.size() ? moves[joint] : glm::dmat4(1));
        }
        bends.push_back(toNode * (sum[3][3] > 0 ? sum / sum[3][3] : glm::dmat4(1)) * bindShape);
    }
    return bends;
}

} // namespace sightline
