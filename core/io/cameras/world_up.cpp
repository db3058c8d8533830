#include "core/io/cameras/world_up.h"

#include "core/support/error.h"

#include <algorithm>

namespace sightline {
namespace {

/// The mean of the cameras' ups, and a little of their backs for those that look straight down.
glm::dvec3 meanCameraUp(std::span<const glm::dmat3> rotations) {
    glm::dvec3 sum(0);
    for (const glm::dmat3& rotation : rotations)
        sum += rotation[1] + 0.01 * rotation[2];
    return glm::length(sum) > 1e-9 ? glm::normalize(sum) : rotations.front()[1];
}

/// `guess`, less its part along the cameras' right axes. Those rolled far from `guess`, such as portraits, do not
/// count.
glm::dvec3 levelledUp(std::span<const glm::dmat3> rotations, const glm::dvec3& guess) {
    // Where the right axes spread by less than a few degrees, they say nothing and the guess stands.
    glm::dmat3 scatter(0.003 * static_cast<double>(rotations.size()));
    for (const glm::dmat3& rotation : rotations)
        if (std::abs(glm::dot(rotation[0], guess)) < 0.7)
            scatter += glm::outerProduct(rotation[0], rotation[0]);
    return glm::normalize(glm::inverse(scatter) * guess);
}

/// Which way is up in a world that does not say: cameras are mostly held level, and seldom upside down.
/// An axis that all of them are level about wins, and so does the format's `usual` one if the estimate is near it.
glm::dvec3 estimatedUp(std::span<const Preset> presets, std::optional<glm::dvec3> usual) {
    std::vector<glm::dmat3> rotations;
    for (const Preset& preset : presets)
        rotations.push_back(preset.camera.pose().rotation);
    const glm::dvec3 mean = meanCameraUp(rotations);

    std::vector<glm::dvec3> axes{{0, 1, 0}, {0, 0, 1}, {1, 0, 0}, {0, -1, 0}, {0, 0, -1}, {-1, 0, 0}};
    std::ranges::sort(axes, std::greater{}, [&](const glm::dvec3& axis) { return glm::dot(axis, mean); });
    if (usual)
        axes.insert(axes.begin(), *usual);
    for (const glm::dvec3& axis : axes) {
        const auto isLevel = [&](const glm::dmat3& rotation) { return std::abs(glm::dot(rotation[0], axis)) < 1e-5; };
        if (glm::dot(axis, mean) > 1e-3 && std::ranges::all_of(rotations, isLevel))
            return axis;
    }
    const glm::dvec3 estimate = levelledUp(rotations, mean);
    return usual && glm::dot(estimate, *usual) > std::cos(glm::radians(30.0)) ? *usual : estimate;
}

} // namespace

Scene sceneOfCameras(std::vector<Preset> presets, std::optional<glm::dvec3> usualUp) {
    if (presets.empty())
        throw Error("holds no cameras");
    Scene scene;
    scene.cameras.add(std::move(presets));
    setUp(scene, estimatedUp(scene.cameras.presets(), usualUp));
    return scene;
}

std::string numberedCameraName(size_t index) {
    return "Camera " + std::to_string(index + 1);
}

} // namespace sightline
