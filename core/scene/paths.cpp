#include "core/scene/paths.h"

#include "core/support/error.h"
#include "core/support/text.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace sightline {
namespace {

/// The preset of each key, found in time that does not grow with their product.
std::vector<const Preset*> presetsOfKeys(const CameraSet& cameras, const CameraPath& path) {
    std::unordered_map<PresetId, const Preset*> byId;
    for (const Preset& preset : cameras.presets())
        byId[preset.id] = &preset;
    std::vector<const Preset*> presets;
    presets.reserve(path.keys.size());
    for (const PathKey& key : path.keys)
        presets.push_back(byId.at(key.preset));
    return presets;
}

} // namespace

const CameraPath& pathNamed(const CameraSet& cameras, const std::string& name) {
    const auto found = std::ranges::find(cameras.paths, name, &CameraPath::name);
    if (found != cameras.paths.end())
        return *found;
    std::string known;
    for (const CameraPath& path : cameras.paths)
        known += (known.empty() ? "" : ", ") + inQuotes(path.name);
    throw Error("there is no path " + inQuotes(name) + (known.empty() ? ", nor any other" : "; there are " + known));
}

Flight flightOf(const CameraSet& cameras, const CameraPath& path) {
    if (path.keys.empty())
        throw Error("the path " + inQuotes(path.name) + " has no keys");
    const std::vector<const Preset*> presets = presetsOfKeys(cameras, path);
    std::vector<Waypoint> waypoints;
    for (size_t i = 0; i < presets.size(); ++i) {
        const Easing easing = path.keys[i].easing;
        waypoints.push_back({presets[i]->camera, path.keys[i].seconds, easing == Easing::In || easing == Easing::InOut,
                             easing == Easing::Out || easing == Easing::InOut});
    }
    return Flight(std::move(waypoints), path.constantSpeed, path.loop);
}

std::vector<Preset> framesOf(const CameraSet& cameras, const CameraPath& path, double fps) {
    const Flight flight = flightOf(cameras, path);
    const double count = std::max(1.0, std::ceil(flight.duration() * fps - 1e-6)) + (path.loop ? 0 : 1);
    if (!(count <= mostFrames))
        throw Error("the path " + inQuotes(path.name) + " would have more than " + std::to_string(mostFrames) +
                    " frames; shorten it or lower the frame rate");

    const std::vector<const Preset*> keys = presetsOfKeys(cameras, path);
    std::vector<Preset> frames = numberedPresets("", std::vector<Camera>(static_cast<size_t>(count)), 4);
    for (size_t i = 0; i < frames.size(); ++i) {
        Preset& frame = frames[i];
        frame.id = static_cast<PresetId>(i + 1);
        frame.time = static_cast<double>(i) / fps;
        const Flight::Place place = flight.placeAt(*frame.time);
        const Preset& from = *keys[place.leg];
        const Preset& to = *keys[(place.leg + 1) % keys.size()];
        frame.camera = flight.cameraAt(place);
        frame.hidden = from.hidden;
        if (from.section && to.section && frame.camera.orthographicHeight())
            frame.section = std::lerp(*from.section, *to.section, place.along);
    }
    return frames;
}

std::vector<Preset> numberedPresets(const std::string& prefix, const std::vector<Camera>& cameras, size_t leastDigits) {
    const size_t digits = std::max(leastDigits, std::to_string(cameras.size()).size());
    std::vector<Preset> presets;
    for (const Camera& camera : cameras) {
        std::string number = std::to_string(presets.size() + 1);
        number.insert(0, digits - number.size(), '0');
        presets.push_back({.name = prefix + number, .camera = camera});
    }
    return presets;
}

std::string unusedPathName(const CameraSet& cameras, const std::string& wanted) {
    std::string name = wanted;
    for (int number = 2; std::ranges::count(cameras.paths, name, &CameraPath::name) > 0; ++number)
        name = wanted + " " + std::to_string(number);
    return name;
}

void addPath(CameraSet& cameras, const std::string& name, std::span<const PresetId> presets) {
    CameraPath path{.name = unusedPathName(cameras, name)};
    for (const PresetId preset : presets)
        path.keys.push_back({.preset = preset});
    const std::vector<const Preset*> keys = presetsOfKeys(cameras, path);
    const auto unordered = [](const Preset* a, const Preset* b) { return !a->time || a->time >= b->time; };
    if (std::ranges::adjacent_find(keys, unordered) == keys.end())
        for (size_t i = 0; i + 1 < keys.size(); ++i)
            path.keys[i].seconds = *keys[i + 1]->time - *keys[i]->time;
    cameras.paths.push_back(std::move(path));
}

void addTurntable(CameraSet& cameras, const std::vector<Camera>& ring, double seconds) {
    const std::string name = unusedPathName(cameras, "Turntable");
    addPath(cameras, name, cameras.add(numberedPresets(name + " key ", ring, 1)));
    CameraPath& path = cameras.paths.back();
    path.loop = true;
    for (PathKey& key : path.keys)
        key.seconds = seconds / static_cast<double>(ring.size());
}

} // namespace sightline
