#include "core/output/data_set.h"

#include "core/io/cameras/camera_places.h"
#include "core/io/cameras/colmap_model.h"
#include "core/io/cameras/nerfstudio.h"
#include "core/io/cameras/photo_names.h"
#include "core/io/cameras/pinhole.h"
#include "core/io/cameras/trainers.h"
#include "core/io/files.h"
#include "core/support/text.h"

#include <glm/ext/matrix_transform.hpp>
#include <glm/ext/vector_int3_sized.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

namespace sightline {
namespace {

constexpr float millimetresPerMetre = 1000;
constexpr const char* dataSetTransformsName = "transforms.json";
constexpr const char* dataSetPointsName = "sparse_pc.ply";
constexpr const char* dataSetOffsetName = "applied_transform.json";

ColmapFolder colmapFolderOf(const Job& job) {
    return {job.output / "sparse" / "0", &colmapText};
}

std::filesystem::path dataSetCamerasFile(const Job& job) {
    return job.product == Job::Product::Colmap ? colmapFolderOf(job).file("images")
                                               : job.output / dataSetTransformsName;
}

/// With only the distortion that pictures and cameras can both have.
Lens dataSetLens(const Job& job, Lens lens) {
    const CameraFormat& format = cameraFormatCalled(job.product == Job::Product::Colmap ? "colmap" : "nerfstudio");
    if (job.centredPinholes || lens.distortion.isNone() || !format.holdsDistortion(lens.distortion))
        lens.distortion = {};
    if (job.centredPinholes)
        lens.principalPoint = glm::dvec2(0.5);
    return lens;
}

/// The shot's stem, in another folder than images/.
std::filesystem::path besideImages(const Job& job, const Preset& shot, std::string_view folder,
                                   const std::string& ending) {
    return job.output / folder / toPath(shot.name.substr(0, shot.name.rfind('.')) + ending);
}

/// The samples come first. Clouds are thinned to a million points, more than which no trainer starts from.
std::vector<SparsePoint> dataSetPoints(const Job& job, const SurfaceSamples& samples, const glm::dvec3& origin) {
    constexpr size_t mostCloudPoints = 1'000'000;
    std::vector<SparsePoint> points(samples.points.begin(), samples.points.end());
    const RenderScenePtr scene = flatten(job.scene, {job.shots.front().hidden, job.isolated});
    const size_t stride = countsOf(*scene).points / (mostCloudPoints + 1) + 1;
    for (const Instance& instance : scene->instances)
        std::ranges::copy(sparsePointsOf(instance, stride), std::back_inserter(points));
    for (SparsePoint& point : points)
        point.position -= origin;
    return points;
}

/// Without targets, clipping, cuts or sources: the pictures are new, and have none of an old one's observations.
Scene dataSetCameras(const Job& job, const glm::dvec3& origin) {
    std::vector<Preset> presets;
    for (const Preset& shot : job.shots) {
        Pose pose = shot.camera.pose();
        pose.position -= origin;
        Camera camera = Camera::fromPose(pose, job.scene.up);
        camera.lens = shot.camera.lens;
        camera.size = shot.camera.size;
        presets.push_back({.name = shot.name, .camera = camera, .photo = shot.photo});
    }
    Scene scene{.up = job.scene.up};
    scene.cameras.add(std::move(presets));
    return scene;
}

void writeColmapDataSet(const CameraTarget& target, const Job& job, const SurfaceSamples& samples,
                        const std::vector<SparsePoint>& points) {
    ColmapModel model = colmapModelOf(target.scene, target.warnings);
    for (const SparsePoint& point : points)
        model.points.push_back({point, std::ssize(model.points) + 1});
    for (size_t i = 0; i < samples.points.size(); ++i) {
        ColmapImage& image = model.images[samples.points[i].shot];
        model.points[i].track = {{image.id, static_cast<uint32_t>(image.observations.size())}};
        image.observations.push_back({samples.points[i].pixel, model.points[i].id});
    }
    writeColmapModel(target.output, colmapFolderOf(job), model, target.warnings);
}

void writeNerfDataSet(const CameraTarget& target, const Job& job, const std::vector<SparsePoint>& points,
                      const Json& moreKeys) {
    Json json = nerfTransformsOf(target);
    for (size_t i = 0; job.has(Pass::Depth) && i < job.shots.size(); ++i)
        json["frames"][i]["depth_file_path"] = target.relativeName(
            millimetreDepthPath(job, job.shots[i]).value_or(dataSetPath(job, job.shots[i], Pass::Depth)));
    if (!points.empty()) {
        target.output.write(job.output / dataSetPointsName, formatSparsePly(points));
        json["ply_file_path"] = dataSetPointsName;
    }
    json.update(moreKeys);
    target.output.write(target.path, formatJson(json));
}

} // namespace

void layOutDataSet(Job& job, Warnings& warnings) {
    const size_t flat =
        std::erase_if(job.shots, [](const Preset& shot) { return shot.camera.orthographicHeight().has_value(); });
    if (job.shots.empty())
        throw Error("a data set needs perspective cameras, and these are all orthographic");
    if (flat > 0)
        warnings.push_back("orthographic cameras, which a data set cannot hold, were left out: " +
                           std::to_string(flat));
    job.output = realPath(job.output);
    if (!job.has(Pass::Color))
        job.passes.insert(job.passes.begin(), Pass::Color);

    for (Preset& shot : job.shots)
        std::ranges::replace(shot.name, ' ', '_'); // COLMAP would cut a name there.
    const std::vector<std::string> stems = pictureStems(job.shots);
    int straightened = 0;
    for (size_t i = 0; i < stems.size(); ++i) {
        Preset& shot = job.shots[i];
        shot.name = stems[i] + ".png";
        shot.photo = job.output / "images" / toPath(shot.name);
        shot.camera.size = job.sizeOf(shot.camera);
        const Lens given = std::exchange(shot.camera.lens, dataSetLens(job, shot.camera.lens));
        straightened += !given.distortion.isNone() && shot.camera.lens.distortion.isNone() ? 1 : 0;
    }
    if (straightened > 0 && !job.centredPinholes)
        warnings.push_back("cameras whose distortion the format cannot hold were drawn without it: " +
                           std::to_string(straightened));
    if (job.product == Job::Product::Colmap)
        warnOfMisreadLenses(job.shots, "for centred pinholes, give --pinhole or tick that in the window", warnings);
}

std::filesystem::path dataSetPath(const Job& job, const Preset& shot, Pass pass) {
    if (pass == Pass::Color)
        return shot.photo;
    // Brush looks for a picture by its name in every folder, so no other file may have it.
    const std::string name(passNames[static_cast<size_t>(pass)]);
    return besideImages(job, shot, name, job.extension == ".png" ? '.' + name + ".png" : job.extension);
}

std::optional<std::filesystem::path> millimetreDepthPath(const Job& job, const Preset& shot) {
    if (job.product != Job::Product::Nerfstudio || !job.has(Pass::Depth) ||
        (job.extension == ".png" && job.depthScale == millimetresPerMetre))
        return std::nullopt;
    return besideImages(job, shot, "depth_mm", ".npy");
}

Picture inMillimetres(Picture depth) {
    for (size_t pixel = 0; pixel < depth.bytes.size() / sizeof(float); ++pixel) {
        const float value = pixelAt<float>(depth, pixel) * millimetresPerMetre;
        std::memcpy(&depth.bytes[pixel * sizeof value], &value, sizeof value);
    }
    return depth;
}

std::set<std::filesystem::path> dataSetPictures(const Job& job) {
    std::set<std::filesystem::path> paths;
    for (const Preset& shot : job.shots) {
        for (const Pass pass : job.passes)
            paths.insert(dataSetPath(job, shot, pass));
        if (const auto copy = millimetreDepthPath(job, shot))
            paths.insert(*copy);
    }
    return paths;
}

void checkReplacingDataSet(OutputFiles& files, const Job& job) {
    if (job.product == Job::Product::Colmap)
        checkReplacingColmapModel(files, colmapFolderOf(job), job.force);
    else
        checkReplacingCameras(files, dataSetCamerasFile(job), job.force);

    const auto exists = [](const std::filesystem::path& path) {
        std::error_code ignored;
        return std::filesystem::exists(path, ignored);
    };
    const OutputRecord record(job.output);
    const bool isOwnWithoutRecord = record.empty() && exists(dataSetCamerasFile(job)) && exists(job.output / "depth");
    const auto check = [&](const std::filesystem::path& path) {
        if (exists(path) && !record.lists(path) && !job.force)
            throw ForeignOutput(path);
    };
    for (size_t i = 0; i < job.shots.size() && !isOwnWithoutRecord; ++i)
        if (job.shard.has(i))
            check(job.shots[i].photo);
    if (job.shard.has(0) && job.product == Job::Product::Nerfstudio)
        check(job.output / dataSetPointsName);
}

void writeDataSetCameras(OutputFiles& files, const Job& job, const SurfaceSamples& samples, Warnings& warnings) {
    const glm::dvec3 origin = originForTrainers(job.shots, std::isfinite(samples.nearest) ? samples.nearest : 1);
    const std::vector<SparsePoint> points = dataSetPoints(job, samples, origin);
    if (points.empty())
        warnings.emplace_back("the cameras see nothing, so there are no points for a trainer to start from");
    Json offset = Json::object();
    if (origin != glm::dvec3(0)) {
        offset["applied_transform"] = appliedTransformRows(glm::translate(glm::dmat4(1), -origin));
        const char* file = job.product == Job::Product::Colmap ? dataSetOffsetName : dataSetTransformsName;
        const glm::i64vec3 whole(origin);
        warnings.push_back("trainers hold poses in single precision, so the data set was recentred: add the offset (" +
                           std::to_string(whole.x) + ", " + std::to_string(whole.y) + ", " + std::to_string(whole.z) +
                           ") to its coordinates to get the scene's; " + file + " records that");
    }

    const CameraHints hints;
    const CameraTarget target{files, dataSetCamerasFile(job), dataSetCameras(job, origin), hints, warnings};
    if (job.product == Job::Product::Nerfstudio) {
        writeNerfDataSet(target, job, points, offset);
        return;
    }
    writeColmapDataSet(target, job, samples, points);
    if (!offset.empty())
        files.write(job.output / dataSetOffsetName, formatJson(offset));
}

} // namespace sightline
