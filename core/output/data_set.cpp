#include "core/output/data_set.h"

#include "core/io/cameras/camera_formats.h"
#include "core/io/cameras/camera_places.h"
#include "core/io/cameras/pinhole.h"
#include "core/io/files.h"
#include "core/io/scene_file.h"
#include "core/support/text.h"

#include <algorithm>
#include <cstring>

namespace sightline {
namespace {

constexpr float millimetresPerMetre = 1000;

/// Whether pictures and cameras can both have it. transforms.json has no place for k4, k5 and k6.
bool dataSetKeeps(const Distortion& distortion, Job::Product product) {
    return distortion.isApplied() && (product != Job::Product::Nerfstudio || usedCoefficients(distortion) <= 5);
}

/// Without spaces, at which COLMAP would cut them, and without a photo's extension.
std::vector<std::string> dataSetNames(const std::vector<Preset>& shots) {
    std::vector<std::string> names;
    for (const Preset& shot : shots) {
        std::string name = shot.name;
        std::ranges::replace(name, ' ', '_');
        if (const std::string old = extensionOf(toPath(name)); old == ".png" || old == ".jpg" || old == ".jpeg")
            name.resize(name.size() - old.size());
        names.push_back(std::move(name));
    }
    return safeFileNames(names);
}

} // namespace

std::filesystem::path dataSetCamerasPath(const Job& job) {
    return job.product == Job::Product::Colmap ? job.output / "sparse" / "0" : job.output / "transforms.json";
}

void layOutDataSet(Job& job, Warnings& warnings) {
    for (const auto& [source, model] : modelsOf(job.scene.nodes))
        refuseToReplaceInput(source, dataSetCamerasPath(job));
    const size_t flat =
        std::erase_if(job.shots, [](const Preset& shot) { return shot.camera.orthographicHeight().has_value(); });
    if (job.shots.empty())
        throw Error("a data set needs perspective cameras, and these are all orthographic");
    if (flat > 0)
        warnings.push_back("orthographic cameras, which a data set cannot hold, were left out: " +
                           std::to_string(flat));
    job.output = std::filesystem::absolute(job.output);

    const std::vector<std::string> names = dataSetNames(job.shots);
    for (size_t i = 0; i < names.size(); ++i) {
        Preset& shot = job.shots[i];
        shot.name = names[i] + ".png";
        shot.photo = job.output / "images" / toPath(shot.name);
        shot.camera.size = job.sizeOf(shot.camera);
        if (!dataSetKeeps(shot.camera.lens.distortion, job.product))
            shot.camera.lens.distortion = {};
    }
}

std::filesystem::path dataSetDepthPath(const Job& job, const Preset& shot) {
    return job.output / "depth" / shot.photo.filename().replace_extension(job.extension);
}

std::optional<std::filesystem::path> millimetreDepthPath(const Job& job, const Preset& shot) {
    if (job.product != Job::Product::Nerfstudio || (job.extension == ".png" && job.depthScale == millimetresPerMetre))
        return std::nullopt;
    return job.output / "depth_mm" / shot.photo.filename().replace_extension(".npy");
}

Picture inMillimetres(Picture depth) {
    for (size_t at = 0; at < depth.bytes.size(); at += sizeof(float)) {
        float value = 0;
        std::memcpy(&value, &depth.bytes[at], sizeof value);
        value *= millimetresPerMetre;
        std::memcpy(&depth.bytes[at], &value, sizeof value);
    }
    return depth;
}

void writeDataSetCameras(OutputFiles& files, const Job& job, Warnings& warnings) {
    std::vector<Preset> pinholes; // Without targets, clipping and cuts, whose loss is worth no warning here.
    for (const Preset& shot : job.shots) {
        Camera camera = Camera::fromPose(shot.camera.pose(), job.scene.up);
        camera.lens = shot.camera.lens;
        camera.size = shot.camera.size;
        pinholes.push_back({.name = shot.name, .camera = camera, .photo = shot.photo});
    }
    Scene described{.up = job.scene.up, .nodes = job.scene.nodes};
    const std::vector<PresetId> ids = described.cameras.add(std::move(pinholes));
    CameraHints hints;
    for (size_t i = 0; i < ids.size(); ++i)
        hints.depthFiles[ids[i]] = millimetreDepthPath(job, job.shots[i]).value_or(dataSetDepthPath(job, job.shots[i]));
    const char* format = job.product == Job::Product::Colmap ? "colmap" : "nerfstudio";
    writeCameras(files, dataSetCamerasPath(job), format, described, hints, warnings);
}

} // namespace sightline
