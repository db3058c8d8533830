#include "core/io/scene_mounts.h"

#include "core/io/json_properties.h"
#include "core/io/model_origin.h"
#include "core/scene/mounts.h"
#include "core/support/text.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace sightline {
namespace {

glm::dmat4 frameFromJson(const JsonView& rows) {
    if (rows.size() != 3)
        rows.fail("expected three rows of four numbers");
    const glm::dmat4 frame =
        glm::transpose(glm::dmat4(rows.at(0).vec4(), rows.at(1).vec4(), rows.at(2).vec4(), {0, 0, 0, 1}));
    if (!std::isnormal(glm::determinant(frame)))
        rows.fail("expected a transform that can be inverted");
    return frame;
}

/// The presets on no node that are at one of the `eyes`, which are sorted by X and in the space of `frame`.
std::vector<PresetId> presetsAt(const CameraSet& cameras, std::span<const glm::dvec3> eyes, const glm::dmat4& frame) {
    std::vector<PresetId> ids;
    const glm::dmat4 toModel = glm::inverse(frame);
    for (const Preset& preset : cameras.presets()) {
        const glm::dvec3 place = toModel * glm::dvec4(preset.camera.pose().position, 1);
        const double reach = 1e-9 * (1 + glm::length(place));
        auto eye = std::ranges::lower_bound(eyes, place.x - reach, {}, [](const glm::dvec3& each) { return each.x; });
        while (eye != eyes.end() && eye->x <= place.x + reach && glm::distance(*eye, place) > reach)
            ++eye;
        if (preset.mount.node == 0 && eye != eyes.end() && glm::distance(*eye, place) <= reach)
            ids.push_back(preset.id);
    }
    return ids;
}

} // namespace

void returnToPlacings(Scene& scene) {
    for (Preset& preset : scene.cameras.editPresets()) {
        // Within a model it is stored where it is, so that it stays there if the model is missing or loses the node.
        if (preset.mount.node == 0 || innerModelNode(scene.nodes, preset.mount.node))
            continue;
        Placing placing = placingOf(preset);
        preset.camera = std::move(placing.camera);
        preset.section = placing.section;
        preset.mount.frame = placing.frame;
    }
}

void writeMountKeys(Json& presets, const Scene& scene) {
    for (size_t i = 0; i < presets.size(); ++i) {
        const Mount& mount = scene.cameras.presets()[i].mount;
        if (mount.node != 0)
            presets[i]["parent"] = mount.node;
        if (mount.node != 0 && mount.frame != glm::dmat4(1))
            presets[i]["frame"] = toJson(glm::dmat4x3(mount.frame));
    }
}

void readMountKeys(const JsonView& json, Scene& scene, Warnings& warnings) {
    const std::vector<JsonView> items = json.items("presets");
    bool warned = false;
    for (size_t i = 0; i < items.size(); ++i) {
        const auto parent = items[i].find("parent");
        if (!parent)
            continue;
        Preset& preset = scene.cameras.editPresets()[i];
        preset.mount = {static_cast<NodeId>(parent->integer(1, greatestNodeId)),
                        items[i].has("frame") ? frameFromJson(items[i]["frame"]) : glm::dmat4(1)};
        if (!scene.nodes.find(preset.mount.node) && !std::exchange(warned, true))
            warnings.push_back("The preset " + inQuotes(preset.name) + " hung on the node " +
                               std::to_string(preset.mount.node) + ", which is gone; such presets hang on none now.");
    }
    carryCameras(scene);
}

void hangOnModels(Scene& scene) {
    const NodeTable nodes = scene.nodes;
    nodes.forEach([&](const Node& root) {
        if (!isModelRoot(root) || scene.nodes.nextId() > greatestNodeId)
            return;
        std::vector<glm::dvec3> eyes;
        for (const Preset& preset : root.origin->model->cameras.presets())
            eyes.push_back(preset.camera.pose().position);
        std::ranges::sort(eyes, {}, [](const glm::dvec3& eye) { return eye.x; });
        const glm::dmat4 frame = worldTransform(nodes, root.id);
        if (eyes.empty() || !std::isnormal(glm::determinant(frame)))
            return;
        if (const std::vector<PresetId> ids = presetsAt(scene.cameras, eyes, frame); !ids.empty())
            addCameraGroup(scene, modelCamerasName, root.id, ids);
    });
}

} // namespace sightline
