#include "ui/export/preset_sets.h"

#include "core/document/names.h"
#include "core/scene/mounts.h"

#include <set>
#include <unordered_set>

namespace sightline {

std::vector<PresetSet> presetSetsOf(const Document& document) {
    const Scene& scene = document.scene();
    std::vector<PresetSet> sets;
    std::vector<PresetId> selected = presetsBelow(scene, document.selection().nodes);
    selected.insert(selected.end(), document.selection().presets.begin(), document.selection().presets.end());
    if (!selected.empty())
        sets.push_back({"Selected presets", std::move(selected)});
    std::set<std::string> titles;
    scene.nodes.forEach([&](const Node& node) {
        std::vector<PresetId> ids = node.cameraColor ? presetsBelow(scene, {&node.id, 1}) : std::vector<PresetId>();
        if (ids.empty() || ids.size() == scene.cameras.presets().size())
            return;
        const Node* parent = scene.nodes.find(node.parent);
        std::string title = ("Group: " + (parent ? shownName(*parent) + " / " : "") + shownName(node)).toStdString();
        if (!titles.insert(title).second)
            title += " (" + std::to_string(node.id) + ")";
        sets.push_back({std::move(title), std::move(ids)});
    });
    return sets;
}

std::vector<Preset> presetsIn(const CameraSet& cameras, const PresetSet& set) {
    const std::unordered_set<PresetId> wanted(set.ids.begin(), set.ids.end());
    std::vector<Preset> presets;
    for (const Preset& preset : cameras.presets())
        if (wanted.contains(preset.id))
            presets.push_back(preset);
    return presets;
}

} // namespace sightline
