#include "core/scene/edits.h"

#include "core/scene/numbering.h"
#include "core/scene/origin.h"
#include "core/scene/placement.h"
#include "core/scene/render_scene.h"
#include "core/support/error.h"
#include "core/support/text.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_set>

namespace sightline {
namespace {

void requireFreeIds(const NodeTable& nodes, size_t count) {
    if (nodes.nextId() + count - 1 > greatestNodeId)
        throw Error("A scene can hold at most " + std::to_string(greatestNodeId) + " objects, deleted ones included.");
}

/// Adds copies of the trees under `tops`, which keep their parents. Returns the new id of each old one, or zero.
std::vector<NodeId> copyTrees(NodeTable& to, const NodeTable& from, std::span<const NodeId> tops) {
    std::vector<NodeId> ids = Hierarchy(from).withDescendants(tops);
    requireFreeIds(to, ids.size());
    std::ranges::sort(ids);
    std::vector<NodeId> newIds(from.nextId());
    NodeId next = to.nextId();
    for (const NodeId id : ids)
        newIds[id] = next++;
    for (const NodeId id : ids) {
        Node copy = from[id];
        copy.parent = newIds[copy.parent] != 0 ? newIds[copy.parent] : copy.parent;
        to.add(std::move(copy));
    }
    return newIds;
}

NodeId renumbered(NodeId id, const std::vector<NodeId>& newIds) {
    return id < newIds.size() ? newIds[id] : 0;
}

std::vector<NodeId> renumbered(std::span<const NodeId> ids, const std::vector<NodeId>& newIds) {
    std::vector<NodeId> result;
    for (const NodeId id : ids)
        if (const NodeId newId = renumbered(id, newIds))
            result.push_back(newId);
    return result;
}

/// `turn` takes the camera's world to one with that up, so its angles stay as they are.
void turnWithWorld(Camera& camera, const glm::dmat3& turn, const glm::dvec3& up) {
    camera.worldUp = up;
    if (auto* fps = std::get_if<Fps>(&camera.rig))
        fps->position = turn * fps->position;
    if (auto* flat = std::get_if<Ortho2d>(&camera.rig))
        flat->center = turn * flat->center;
    if (auto* orbit = std::get_if<Orbit>(&camera.rig)) {
        orbit->position = turn * orbit->position;
        orbit->target = turn * orbit->target;
    }
}

/// `ids` holds no node together with an ancestor.
void moveUnder(NodeTable& nodes, std::span<const NodeId> ids, NodeId parent) {
    const glm::dmat4 parentWorld = worldTransform(nodes, parent);
    if (!std::isnormal(glm::determinant(parentWorld)))
        throw Error(inQuotes(nodes[parent].name) + " is scaled to nothing, so it cannot hold other objects.");
    const glm::dmat3 inverse = glm::inverse(glm::dmat3(parentWorld));
    for (const NodeId id : ids) {
        if (nodes[id].parent == parent)
            continue;
        const glm::dmat4 world = worldTransform(nodes, id);
        Node& node = nodes.edit(id);
        node.transform =
            Pose{inverse * glm::dvec3(world[3] - parentWorld[3]), inverse * glm::dmat3(world)}.worldMatrix();
        node.parent = parent;
    }
}

NodeId commonParent(const NodeTable& nodes, std::span<const NodeId> ids) {
    std::vector<NodeId> candidates; // From the nearest up to zero.
    for (NodeId id = ids.front(); id != 0; id = nodes[id].parent)
        candidates.push_back(nodes[id].parent);
    for (const NodeId id : ids) {
        auto found = candidates.end();
        for (NodeId above = id; found == candidates.end(); above = nodes[above].parent)
            found = std::ranges::find(candidates, nodes[above].parent);
        candidates.erase(candidates.begin(), found);
    }
    return candidates.front();
}

} // namespace

void checkNesting(const NodeTable& nodes) {
    const Hierarchy hierarchy(nodes);
    std::vector<int> depths(nodes.nextId());
    for (const NodeId id : hierarchy.withDescendants(hierarchy.children(0)))
        if (depths[id] = depths[nodes[id].parent] + 1; depths[id] > greatestNodeDepth)
            throw Error("Objects can be nested at most " + std::to_string(greatestNodeDepth) + " deep.");
    nodes.forEach([&](const Node& node) {
        if (depths[node.id] == 0)
            throw Error(inQuotes(node.name) + " cannot be inside itself: its parents form a cycle.");
    });
}

bool hasOrInherits(const NodeTable& nodes, NodeId id, bool Node::* flag) {
    while (id != 0 && !(nodes[id].*flag))
        id = nodes[id].parent;
    return id != 0;
}

void reparent(Scene& scene, std::span<const NodeId> ids, NodeId parent) {
    for (NodeId above = parent; above != 0; above = scene.nodes[above].parent)
        if (std::ranges::find(ids, above) != ids.end())
            throw Error(inQuotes(scene.nodes[above].name) + " cannot be put inside itself.");
    moveUnder(scene.nodes, topmost(scene.nodes, ids), parent);
    checkNesting(scene.nodes);
}

glm::dvec3 baseOf(const Box& box, const glm::dvec3& up) {
    return box.center() - up * glm::dot(glm::abs(up), box.size()) / 2.0;
}

NodeId group(Scene& scene, std::span<const NodeId> ids) {
    requireFreeIds(scene.nodes, 1);
    const std::vector<NodeId> members = topmost(scene.nodes, ids);
    const Box bounds = boundsOf(scene.nodes, Hierarchy(scene.nodes), members);
    const NodeId id = scene.nodes.add({.name = "Group", .transform = Pose{baseOf(bounds, scene.up)}.worldMatrix()});
    moveUnder(scene.nodes, {&id, 1}, commonParent(scene.nodes, members));
    numberNames(scene.nodes, {&id, 1});
    reparent(scene, members, id);
    return id;
}

std::vector<NodeId> ungroup(Scene& scene, std::span<const NodeId> ids) {
    const Hierarchy hierarchy(scene.nodes);
    std::vector<NodeId> freed;
    for (const NodeId id : topmost(scene.nodes, ids)) {
        const Node parent = scene.nodes[id];
        for (const NodeId childId : hierarchy.children(id)) {
            Node& child = scene.nodes.edit(childId);
            child.parent = parent.parent;
            child.transform = parent.transform * child.transform;
            child.hidden |= parent.hidden;
            child.locked |= parent.locked;
            freed.push_back(childId);
        }
        if (!hierarchy.children(id).empty() && parent.parts.empty() && !parent.light && !isPlaceholder(parent))
            scene.nodes.erase(id);
    }
    forgetAbsentNodes(scene);
    return freed;
}

std::vector<NodeId> duplicate(Scene& scene, std::span<const NodeId> ids) {
    const NodeTable originals = scene.nodes;
    const std::vector<NodeId> tops = topmost(originals, ids);
    std::vector<NodeId> copies = renumbered(tops, copyTrees(scene.nodes, originals, tops));
    numberNames(scene.nodes, copies);
    return copies;
}

void removeNodes(Scene& scene, std::span<const NodeId> ids) {
    for (const NodeId id : Hierarchy(scene.nodes).withDescendants(ids))
        scene.nodes.erase(id);
    forgetAbsentNodes(scene);
}

void forgetAbsentNodes(Scene& scene) {
    for (Preset& preset : scene.cameras.editPresets())
        forgetAbsentNodes(preset, scene.nodes);
}

void forgetAbsentNodes(Preset& preset, const NodeTable& nodes) {
    if (!nodes.find(preset.tracks))
        preset.tracks = 0;
    if (preset.hidden)
        std::erase_if(*preset.hidden, [&](NodeId id) { return !nodes.find(id); });
}

Scene excerpt(const Scene& scene, std::span<const NodeId> nodes, std::span<const PresetId> presets) {
    Scene result{.up = scene.up};
    const std::vector<NodeId> tops = topmost(scene.nodes, nodes);
    const std::vector<NodeId> newIds = copyTrees(result.nodes, scene.nodes, tops);
    for (const NodeId id : tops) {
        Node& top = result.nodes.edit(newIds[id]);
        top.parent = 0;
        top.transform = worldTransform(scene.nodes, id);
    }
    const std::unordered_set<PresetId> wanted(presets.begin(), presets.end());
    std::vector<Preset> copies;
    for (Preset preset : scene.cameras.presets()) {
        preset.tracks = renumbered(preset.tracks, newIds);
        preset.hidden.reset(); // It would name other objects in another scene.
        if (wanted.contains(preset.id))
            copies.push_back(std::move(preset));
    }
    result.cameras.add(std::move(copies));
    return result;
}

std::vector<NodeId> insert(Scene& scene, const Scene& addition) {
    if (scene.nodes.empty() && scene.cameras.presets().empty())
        scene.up = addition.up;
    CameraSet cameras = addition.cameras;
    std::vector<NodeId> roots;
    if (!addition.nodes.empty()) {
        const Hierarchy hierarchy(addition.nodes);
        const std::vector<NodeId> newIds = copyTrees(scene.nodes, addition.nodes, hierarchy.children(0));
        roots = renumbered(hierarchy.children(0), newIds);
        const glm::dmat3 turn =
            scene.up == addition.up ? glm::dmat3(1) : upRotation(scene.up) * glm::transpose(upRotation(addition.up));
        for (const NodeId root : roots)
            scene.nodes.edit(root).transform = glm::dmat4(turn) * scene.nodes[root].transform;
        numberNames(scene.nodes, roots);
        for (Preset& preset : cameras.editPresets()) {
            turnWithWorld(preset.camera, turn, scene.up);
            preset.tracks = renumbered(preset.tracks, newIds);
            if (preset.hidden)
                preset.hidden = renumbered(*preset.hidden, newIds);
        }
    }
    scene.cameras.merge(cameras, scene.up);
    return roots;
}

glm::dvec3 upAxisOf(const Scene& scene, NodeId id) {
    const glm::dmat3 world(worldTransform(scene.nodes, id));
    const auto rise = [&](glm::length_t axis) { return glm::dot(glm::normalize(world[axis]), scene.up); };
    const glm::length_t steepest = std::ranges::max({1, 2, 0}, {}, [&](int axis) { return std::abs(rise(axis)); });
    return glm::dmat3(rise(steepest) < 0 ? -1 : 1)[steepest];
}

void setUpAxis(Scene& scene, NodeId id, const glm::dvec3& axis) {
    const glm::dmat3 turn = upRotation(upAxisOf(scene, id)) * glm::transpose(upRotation(axis));
    scene.nodes.edit(id).transform *= glm::dmat4(turn);
}

void setUnit(Scene& scene, NodeId id, double metres) {
    Placement placement = Placement::of(scene.nodes[id].transform);
    for (glm::length_t axis = 0; axis < 3; ++axis)
        placement.scale[axis] = std::copysign(metres, placement.scale[axis]);
    scene.nodes.edit(id).transform = placement.matrix();
}

void followTrackedNodes(Scene& scene, const Scene& before) {
    if (std::ranges::none_of(scene.cameras.presets(), &Preset::tracks) || scene.nodes == before.nodes)
        return;
    const Hierarchy hierarchy(scene.nodes);
    const Hierarchy hierarchyBefore(before.nodes);
    std::map<NodeId, std::pair<glm::dvec3, glm::dvec3>> middles;
    for (Preset& preset : scene.cameras.editPresets()) {
        auto* orbit = std::get_if<Orbit>(&preset.camera.rig);
        if (!orbit || !scene.nodes.find(preset.tracks) || !before.nodes.find(preset.tracks))
            continue;
        if (!middles.contains(preset.tracks))
            middles[preset.tracks] = {boundsOf(before.nodes, hierarchyBefore, {&preset.tracks, 1}).center(),
                                      boundsOf(scene.nodes, hierarchy, {&preset.tracks, 1}).center()};
        const auto& [was, is] = middles[preset.tracks];
        if (is != was && is != orbit->position)
            orbit->target = is;
    }
}

} // namespace sightline
