#include "core/io/models/fbx/fbx_deformers.h"

#include "core/io/models/mesh_building.h"

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cmath>

namespace sightline {
namespace {

/// A channel passes through its shapes in turn, each of which is whole at a percentage of its own.
std::vector<double> fbxShapeWeights(double percent, std::vector<double> wholeAt, size_t count) {
    wholeAt.resize(count, 100);
    std::vector<double> weights(count);
    size_t next = 0;
    while (next + 1 < count && wholeAt[next] < percent)
        ++next;
    const double from = next == 0 ? 0 : wholeAt[next - 1];
    if (const double along = (percent - from) / (wholeAt[next] - from); std::isfinite(along)) {
        weights[next] = along;
        if (next > 0)
            weights[next - 1] = 1 - along;
    }
    return weights;
}

void applyFbxChannel(const FbxDocument& document, const FbxObject& channel, std::vector<glm::dvec3>& positions) {
    const auto shapes = channel.all("Geometry");
    const double percent = channel.properties.number("DeformPercent", channel.record["DeformPercent"].value().number());
    document.spend(channel.inputs.size() * sizeof(double));
    if (shapes.empty() || percent == 0)
        return;
    const auto weights =
        fbxShapeWeights(percent, document.numbers<double>(channel.record["FullWeights"]), shapes.size());
    for (size_t shape = 0; shape < shapes.size(); ++shape) {
        if (weights[shape] == 0)
            continue;
        const auto points = document.numbers<int32_t>(shapes[shape]->record["Indexes"]);
        const auto offsets = document.numbers<double>(shapes[shape]->record["Vertices"]);
        for (size_t i = 0; i < std::min(points.size(), offsets.size() / 3); ++i)
            if (static_cast<size_t>(points[i]) < positions.size())
                positions[points[i]] += weights[shape] * glm::make_vec3(&offsets[3 * i]);
    }
}

/// The weighted mean of the bones' transforms, both as matrices and as dual quaternions, which keep a joint's volume.
class BoneBlend {
public:
    struct Bone {
        explicit Bone(const glm::dmat4& transform) : matrix(transform) {
            const glm::dmat3 basis(transform);
            const double side = glm::determinant(basis) < 0 ? -1 : 1;
            const glm::dvec3 x = glm::normalize(basis[0]) * side;
            const glm::dvec3 z = glm::normalize(glm::cross(x, basis[1]));
            const glm::dmat3 turn(x, glm::cross(z, x), z);
            real = glm::quat_cast(turn);
            dual = glm::dquat(0, glm::dvec3(transform[3]) / 2.0) * real;
            stretch = glm::transpose(turn) * basis;
        }

        glm::dmat4x3 matrix;
        glm::dquat real;
        glm::dquat dual;
        glm::dmat3 stretch; ///< What is left once it is turned back.
    };

    void add(const Bone& bone, double weight) {
        const double signedWeight = glm::dot(m_real, bone.real) < 0 ? -weight : weight;
        m_matrix += bone.matrix * weight;
        m_real += bone.real * signedWeight;
        m_dual += bone.dual * signedWeight;
        m_stretch += bone.stretch * weight;
        m_weight += weight;
    }

    bool empty() const { return !(m_weight > 0); }

    /// `dualShare` is 0 for a linear skin, and 1 for dual quaternions alone.
    glm::dmat4 transform(double dualShare) const {
        const glm::dmat4 linear(m_matrix / m_weight);
        const double squaredLength = glm::dot(m_real, m_real);
        if (!(dualShare > 0 && squaredLength > 0))
            return linear;
        glm::dmat4 rigid(glm::mat3_cast(glm::normalize(m_real)) * m_stretch / m_weight);
        const glm::dquat shift = m_dual * glm::conjugate(m_real) * (2 / squaredLength);
        rigid[3] = {shift.x, shift.y, shift.z, 1};
        return linear + (rigid - linear) * std::min(dualShare, 1.0);
    }

private:
    glm::dmat4x3 m_matrix{0};
    glm::dquat m_real{0, 0, 0, 0};
    glm::dquat m_dual{0, 0, 0, 0};
    glm::dmat3 m_stretch{0};
    double m_weight = 0;
};

std::vector<double> fbxDualShares(const FbxDocument& document, const FbxRecord& skin, size_t count) {
    const std::string_view type = skin["SkinningType"].value().text();
    std::vector<double> shares(count, type == "DualQuaternion" ? 1 : 0);
    if (type == "Blend") {
        const auto points = document.numbers<int32_t>(skin["Indexes"]);
        const auto weights = document.numbers<double>(skin["BlendWeights"]);
        for (size_t i = 0; i < std::min(points.size(), weights.size()); ++i)
            if (static_cast<size_t>(points[i]) < count)
                shares[points[i]] = weights[i];
    }
    return shares;
}

void applyFbxSkin(const FbxDocument& document, const FbxTree& tree, const FbxNode& node, const FbxObject& skin,
                  FbxPoints& points) {
    const size_t count = points.positions.size();
    document.spend(count * sizeof(glm::dmat4));
    std::vector<BoneBlend> blends(count);
    for (const FbxObject* cluster : skin.all("Deformer")) {
        const auto bones = cluster->all("Model");
        const auto meshToBone = document.numbers<double>(cluster->record["Transform"]);
        const size_t index = bones.empty() ? 0 : tree.indexOf(bones.front());
        if (index == 0 || meshToBone.size() != 16)
            continue;
        const BoneBlend::Bone bone(tree[index].placement.world * glm::make_mat4(meshToBone.data()) * node.geometric);
        const auto moved = document.numbers<int32_t>(cluster->record["Indexes"]);
        const auto weights = document.numbers<double>(cluster->record["Weights"]);
        for (size_t i = 0; i < std::min(moved.size(), weights.size()); ++i)
            if (static_cast<size_t>(moved[i]) < count && weights[i] > 0)
                blends[moved[i]].add(bone, weights[i]);
    }
    // The bones alone place the points, so the node's own transform is taken back.
    const glm::dmat4 toMesh = glm::inverse(node.frame());
    const std::vector<double> dualShares = fbxDualShares(document, skin.record, count);
    points.normalTurns.assign(count, glm::mat3(1));
    for (size_t i = 0; i < count; ++i) {
        if (blends[i].empty())
            continue;
        const glm::dmat4 transform = toMesh * blends[i].transform(dualShares[i]);
        const glm::dvec3 position = transform * glm::dvec4(points.positions[i], 1);
        if (std::isfinite(position.x + position.y + position.z)) {
            points.positions[i] = position;
            points.normalTurns[i] = glm::transpose(glm::inverse(glm::dmat3(transform)));
        }
    }
}

} // namespace

FbxPoints readFbxPoints(const FbxDocument& document, const FbxTree& tree, const FbxNode& node,
                        const FbxObject& geometry) {
    const auto numbers = document.numbers<double>(geometry.record[geometry.subkind == "Line" ? "Points" : "Vertices"]);
    if (numbers.size() % 3 != 0)
        throw Error("its count of coordinates is no multiple of three");
    FbxPoints points;
    reserveLarge(points.positions, numbers.size() / 3);
    for (size_t i = 0; i < numbers.size(); i += 3)
        points.positions.push_back(glm::make_vec3(&numbers[i]));
    for (const FbxObject* deformer : geometry.all("Deformer"))
        if (deformer->subkind == "BlendShape")
            for (const FbxObject* channel : deformer->all("Deformer"))
                applyFbxChannel(document, *channel, points.positions);
    if (const FbxObject* skin = geometry.first("Skin"))
        applyFbxSkin(document, tree, node, *skin, points);
    return points;
}

} // namespace sightline
