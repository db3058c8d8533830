#include "core/io/models/camera_animation.h"

#include "core/io/models/model_limits.h"
#include "core/scene/paths.h"
#include "core/support/text.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>

namespace sightline {
namespace {

/// What the animations of one file have taken so far.
struct SamplingCost {
    Limit mostFrames;
    uint64_t frames = 0;
    uint64_t placings = 0;
};

std::vector<double> frameTimesOf(const CameraAnimation& animation, SamplingCost& cost) {
    constexpr double sameTime = 1e-5;
    SamplingCost after = cost;
    std::vector<double> times;
    for (const double key : animation.keyTimes) {
        const double from = times.empty() ? key : times.back();
        if (!times.empty() && key - from < sameTime)
            continue;
        const auto steps = static_cast<uint64_t>(std::clamp(std::round((key - from) * animation.frameRate), 1.0, 1e9));
        requireWithin(cost.mostFrames, after.frames += steps);
        requireWithin(limits::animatedPlacings, after.placings += steps * animation.nodeCount);
        for (uint64_t step = 1; step <= steps; ++step)
            times.push_back(std::lerp(from, key, static_cast<double>(step) / static_cast<double>(steps)));
    }
    cost = after;
    return times;
}

/// Timed from zero and named by their numbers. Of a stretch in which nothing changes, only the ends are kept.
std::vector<Preset> sampledFrames(const CameraAnimation& animation, SamplingCost& cost, const Progress& progress) {
    const std::vector<double> times = frameTimesOf(animation, cost);
    std::vector<Camera> cameras;
    cameras.reserve(times.size());
    for (const double time : times) {
        progress.throwIfCancelled();
        cameras.push_back(animation.cameraAt(time));
        const Pose pose = cameras.back().pose();
        if (!(glm::length(pose.position) + glm::length(pose.front()) < 1e15))
            throw Error("its pose is NaN, infinite or beyond 1e15");
    }
    if (std::ranges::adjacent_find(cameras, std::not_equal_to()) == cameras.end())
        return {};
    std::vector<Preset> all = numberedPresets("", cameras, 4);
    std::vector<Preset> frames;
    for (size_t i = 0; i < all.size(); ++i) {
        all[i].time = times[i] - times[0];
        if (i == 0 || i + 1 == all.size() || cameras[i] != cameras[i - 1] || cameras[i] != cameras[i + 1])
            frames.push_back(std::move(all[i]));
    }
    return frames;
}

} // namespace

void addCameraAnimations(CameraSet& cameras, const std::vector<CameraAnimation>& animations,
                         const ModelSource& source) {
    SamplingCost cost{limits::cameraFrames(source.size())};
    std::vector<std::pair<const CameraAnimation*, std::vector<Preset>>> moving;
    std::map<std::string, int> takeCounts;
    for (const CameraAnimation& animation : animations) {
        try {
            if (std::vector<Preset> frames = sampledFrames(animation, cost, source.progress); !frames.empty()) {
                moving.emplace_back(&animation, std::move(frames));
                ++takeCounts[animation.camera];
            }
        } catch (const Error& error) {
            source.warnings.push_back("left out the animation of " + inQuotes(animation.camera) + ": " + error.what());
        }
    }
    // Merging makes names unique, for all of them in one pass.
    CameraSet flights;
    std::vector<Preset> allFrames;
    for (auto& [animation, frames] : moving) {
        CameraPath& path = flights.paths.emplace_back();
        path.name = animation->camera;
        if (takeCounts[animation->camera] > 1 && !animation->take.empty())
            path.name += " (" + animation->take + ")";
        for (size_t i = 0; i < frames.size(); ++i) {
            path.keys.push_back({.preset = static_cast<PresetId>(allFrames.size() + i + 1)});
            if (i > 0)
                path.keys[i - 1].seconds = std::min(*frames[i].time - *frames[i - 1].time, longestLeg);
            frames[i].name.insert(0, path.name + " ");
        }
        std::ranges::move(frames, std::back_inserter(allFrames));
    }
    if (allFrames.empty())
        return;
    const glm::dvec3 up = allFrames.front().camera.worldUp;
    flights.add(std::move(allFrames));
    cameras.merge(flights, up);
}

} // namespace sightline
