#include "core/io/cameras/trainers.h"

#include "core/io/cameras/colmap_model.h"
#include "core/support/text.h"

#include <algorithm>
#include <array>
#include <limits>

namespace sightline {

void warnOfMisreadLenses(const std::vector<Preset>& shots, const std::string& advice, Warnings& warnings) {
    const auto warn = [&](const std::string& trainer, const auto& misreads) {
        const auto isMisread = [&](const Preset& shot) { return misreads(shot.camera); };
        const auto first = std::ranges::find_if(shots, isMisread);
        if (first == shots.end())
            return;
        const auto more = std::ranges::count_if(shots, isMisread) - 1;
        warnings.push_back(trainer + " of " + inQuotes(first->name) + " (" +
                           std::string(ColmapLens::of(first->camera).model->name) + ")" +
                           (more > 0 ? " and " + std::to_string(more) + " more" : "") + "; " + advice);
    };
    warn("Inria's 3DGS takes only PINHOLE, and refuses the lens",
         [](const Camera& camera) { return !camera.lens.distortion.isNone(); });
    warn("Inria's 3DGS ignores cx and cy, and misreads the off-centre lens", [](const Camera& camera) {
        return glm::length((camera.lens.principalPoint - 0.5) * glm::dvec2(*camera.size)) > 0.01;
    });
    warn("gsplat refuses the lens", [](const Camera& camera) {
        constexpr std::array<std::string_view, 5> read{"PINHOLE", "SIMPLE_RADIAL", "RADIAL", "OPENCV",
                                                       "OPENCV_FISHEYE"};
        return std::ranges::count(read, ColmapLens::of(camera).model->name) == 0;
    });
}

glm::dvec3 originForTrainers(const std::vector<Preset>& shots, double nearestDepth) {
    Box eyes;
    for (const Preset& shot : shots)
        eyes.add(shot.camera.pose().position);
    const auto costAbout = [&](const glm::dvec3& origin) {
        double pixels = 0;
        for (const Preset& shot : shots) {
            const double rounding =
                glm::distance(shot.camera.pose().position, origin) * std::numeric_limits<float>::epsilon();
            const double focal = shot.camera.size->y / shot.camera.lens.spread();
            pixels = std::max(pixels, focal * rounding / nearestDepth);
        }
        return pixels;
    };
    const glm::dvec3 middle = glm::round(eyes.center());
    const double cost = costAbout(glm::dvec3(0));
    return cost > 0.01 && cost > 4 * costAbout(middle) ? middle : glm::dvec3(0);
}

void warnOfFarCameras(const std::vector<Preset>& shots, Warnings& warnings) {
    constexpr double likelyDepth = 10; // Metres. Cameras alone do not say what they see.
    if (originForTrainers(shots, likelyDepth) != glm::dvec3(0))
        warnings.emplace_back("Trainers read poses in single precision, which is too coarse this far from the origin. "
                              "Move the cameras near it first, or make a data set, which is recentred.");
}

} // namespace sightline
