#pragma once

#include "core/document/document.h"

namespace sightline {

/// Some of a scene's presets that an export dialog offers.
struct PresetSet {
    std::string title;
    std::vector<PresetId> ids;
};

/// The selected presets with those on selected objects, and then each camera group that has only some of all.
std::vector<PresetSet> presetSetsOf(const Document& document);

/// In the order of the list.
std::vector<Preset> presetsIn(const CameraSet& cameras, const PresetSet& set);

} // namespace sightline
