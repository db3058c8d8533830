#include "core/scene/scene.h"

#include <algorithm>
#include <iterator>
#include <unordered_map>
#include <unordered_set>

namespace sightline {
namespace {

/// Hands out names that differ from all before, in time that does not grow with their number.
class UniqueNames {
public:
    template <typename Named>
    explicit UniqueNames(const std::vector<Named>& existing) {
        for (const Named& each : existing)
            m_lastNumber.emplace(each.name, 1);
    }

    std::string take(const std::string& wanted) {
        std::string name = wanted;
        while (!m_lastNumber.emplace(name, 1).second)
            name = wanted + " " + std::to_string(++m_lastNumber[wanted]);
        return name;
    }

private:
    std::unordered_map<std::string, int> m_lastNumber;
};

} // namespace

const Preset* CameraSet::find(PresetId id) const {
    if (id == 0 || presets().empty())
        return nullptr;
    // Where there are thousands, they came from a file, with one id after another.
    if (const size_t guess = id - presets().front().id; guess < presets().size() && presets()[guess].id == id)
        return &presets()[guess];
    const auto found = std::ranges::find(presets(), id, &Preset::id);
    return found == presets().end() ? nullptr : &*found;
}

const Preset* CameraSet::find(std::string_view name) const {
    const auto found = std::ranges::find(presets(), name, &Preset::name);
    return found == presets().end() ? nullptr : &*found;
}

std::vector<PresetId> CameraSet::add(std::vector<Preset> presets) {
    std::vector<Preset>& all = editPresets();
    UniqueNames names(all);
    std::vector<PresetId> ids;
    for (Preset& preset : presets) {
        preset.id = m_nextId++;
        preset.name = names.take(preset.name.empty() ? "Camera" : preset.name);
        ids.push_back(preset.id);
        all.push_back(std::move(preset));
    }
    return ids;
}

PresetId CameraSet::add(Preset preset) {
    return add(std::vector{std::move(preset)}).front();
}

std::vector<PresetId> CameraSet::merge(const CameraSet& other, const glm::dvec3& worldUp) {
    std::vector<Preset> incoming = other.presets();
    for (Preset& preset : incoming) {
        preset.camera = withWorldUp(preset.camera, worldUp);
        preset.mount = {};
    }
    std::vector<PresetId> ids = add(std::move(incoming));

    std::unordered_map<PresetId, PresetId> newIds;
    for (size_t i = 0; i < ids.size(); ++i)
        newIds[other.presets()[i].id] = ids[i];
    UniqueNames names(paths);
    for (CameraPath path : other.paths) {
        path.name = names.take(path.name);
        for (PathKey& key : path.keys)
            key.preset = newIds.at(key.preset);
        paths.push_back(std::move(path));
    }
    return ids;
}

void CameraSet::erase(std::span<const PresetId> ids) {
    const std::unordered_set<PresetId> doomed(ids.begin(), ids.end());
    std::erase_if(editPresets(), [&](const Preset& preset) { return doomed.contains(preset.id); });
    for (CameraPath& path : paths)
        std::erase_if(path.keys, [&](const PathKey& key) { return doomed.contains(key.preset); });
}

std::vector<Preset>& CameraSet::editPresets() {
    if (m_presets.use_count() != 1)
        m_presets = std::make_shared<std::vector<Preset>>(*m_presets);
    return *m_presets;
}

Preset& CameraSet::edit(PresetId id) {
    return *std::ranges::find(editPresets(), id, &Preset::id);
}

std::string CameraSet::unusedName(const std::string& wanted) const {
    return UniqueNames(presets()).take(wanted);
}

bool CameraSet::operator==(const CameraSet& other) const {
    return paths == other.paths && (m_presets == other.m_presets || presets() == other.presets());
}

void setUp(Scene& scene, const glm::dvec3& up) {
    scene.up = up;
    for (Preset& preset : scene.cameras.editPresets())
        preset.camera = withWorldUp(preset.camera, up);
}

glm::dmat4 worldTransform(const NodeTable& nodes, NodeId id) {
    glm::dmat4 world(1);
    for (const Node* node = nodes.find(id); node; node = nodes.find(node->parent))
        world = node->transform * world;
    return world;
}

std::vector<NodeId> hiddenNodes(const NodeTable& nodes) {
    std::vector<NodeId> ids;
    nodes.forEach([&](const Node& node) {
        if (node.hidden)
            ids.push_back(node.id);
    });
    return ids;
}

} // namespace sightline
