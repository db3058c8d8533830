#include "core/io/cameras/camera_format.h"
#include "core/io/cameras/pinhole.h"
#include "core/io/cameras/world_up.h"
#include "core/io/files.h"
#include "core/io/json_writer.h"
#include "core/support/text.h"

#include <QImageReader>

#include <algorithm>

// transforms.json of nerfstudio, instant-ngp and the NeRF synthetic scenes: camera to world, in our axes and pixels.
namespace sightline {
namespace {

constexpr std::string_view nerfPhotoFolder = "images/";
constexpr std::array nerfRadialKeys{"k1", "k2", "p1", "p2", "k3"};
constexpr std::array nerfFisheyeKeys{"k1", "k2", "k3", "k4"};

/// The path below the folder of photos, where a rig's cameras have a folder each; else the file's name.
std::string nerfFrameName(std::string filePath) {
    std::ranges::replace(filePath, '\\', '/');
    if (filePath.starts_with("./"))
        filePath.erase(0, 2);
    return filePath.substr(filePath.starts_with(nerfPhotoFolder) ? nerfPhotoFolder.size() : filePath.rfind('/') + 1);
}

std::optional<glm::ivec2> nerfPhotoSize(const std::filesystem::path& photo) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(photo, ignored))
        return std::nullopt;
    // The type is named, since some of Qt's other readers run programs.
    QImageReader reader(toQt(photo), extensionOf(photo) == ".png" ? "png" : "jpeg");
    reader.setAutoDetectImageFormat(false);
    const QSize size = reader.size();
    return size.isValid() ? std::optional(glm::ivec2(size.width(), size.height())) : std::nullopt;
}

class NerfReader {
public:
    explicit NerfReader(const CameraSource& source) : m_source(source), m_frame(*source.json) {}

    Scene read() {
        std::vector<Preset> presets;
        for (const JsonView& frame : (*m_source.json)["frames"].items()) {
            m_frame = frame;
            presets.push_back(checkedAt(frame, [&] { return preset(presets.size()); }));
        }
        return sceneOfCameras(std::move(presets), zUp);
    }

private:
    /// A frame's own value, else the file's.
    std::optional<JsonView> find(std::string_view key) const {
        const auto own = m_frame.find(key);
        return own ? own : m_source.json->find(key);
    }

    double number(std::string_view key, double fallback) const {
        const auto value = find(key);
        return value ? value->number() : fallback;
    }

    void warnOnce(const std::string& warning) const {
        if (m_source.warnings.size() < 20 && std::ranges::count(m_source.warnings, warning) == 0)
            m_source.warnings.push_back(warning);
    }

    Preset preset(size_t index) {
        const std::string filePath = m_frame.string("file_path", "");
        Preset result{
            .name = m_frame.string("name", filePath.empty() ? numberedCameraName(index) : nerfFrameName(filePath)),
            .photo = m_source.photo(filePath)};
        if (!find("fl_x") && result.photo.has_filename() && !result.photo.has_extension())
            result.photo += ".png";
        if (const auto time = m_frame.find("time"))
            result.time = time->number();
        result.camera = placed(lens(size(result.photo)), checkedPose(matrixOfRows(m_frame["transform_matrix"])));
        return result;
    }

    /// Where the file gives none, all pictures are as large as the first.
    glm::ivec2 size(const std::filesystem::path& photo) {
        if (const auto width = find("w"), height = find("h"); width && height)
            return {width->integer(1, largestCameraSide), height->integer(1, largestCameraSide)};
        if (!m_sharedSize)
            m_sharedSize = nerfPhotoSize(photo);
        if (!m_sharedSize)
            m_sharedSize = m_source.hintedSize();
        return *m_sharedSize;
    }

    std::optional<double> focalAlong(const std::string& axis, int pixels) const {
        if (const auto given = find("fl_" + axis))
            return given->number();
        if (const auto degrees = find(axis + "_fov"))
            return pixels / 2.0 / std::tan(glm::radians(degrees->number()) / 2);
        const auto radians = find("camera_angle_" + axis);
        if (radians && radians->number() >= glm::pi<double>())
            radians->fail("expected radians, less than 3.14, found " + toText(radians->number()));
        return radians ? std::optional(pixels / 2.0 / std::tan(radians->number() / 2)) : std::nullopt;
    }

    Camera lens(const glm::ivec2& pixels) {
        const auto x = focalAlong("x", pixels.x);
        const auto y = focalAlong("y", pixels.y);
        if (x || y) {
            const glm::dvec2 principal(number("cx", pixels.x / 2.0), number("cy", pixels.y / 2.0));
            return Pinhole{pixels, {x ? *x : *y, y ? *y : *x}, principal, distortion()}.camera();
        }
        if (!m_hintedLens)
            m_hintedLens = m_source.hintedLens().lens;
        return {.lens = *m_hintedLens, .size = pixels};
    }

    Distortion distortion() const {
        const auto coefficients = [&](const auto& keys) {
            std::vector<double> values(keys.size());
            std::ranges::transform(keys, values.begin(), [&](const char* key) { return number(key, 0); });
            return values;
        };
        const auto named = find("camera_model");
        const std::string model = named ? named->string() : "OPENCV";
        if (const auto flag = find("is_fisheye"); model == "OPENCV_FISHEYE" || (flag && flag->boolean()))
            return {LensModel::KannalaBrandt, coefficients(nerfFisheyeKeys)};
        if (model != "OPENCV" && !model.ends_with("PINHOLE") && !model.ends_with("RADIAL"))
            warnOnce("The camera model " + inQuotes(model) + " is read as a perspective one.");
        if (number("k4", 0) != 0) // Here it weighs r^8; OpenCV's k4 is a divisor.
            warnOnce("The distortion coefficient k4 has no counterpart in OpenCV's model and was left out.");
        return radialTangential(coefficients(nerfRadialKeys));
    }

    const CameraSource& m_source;
    JsonView m_frame;
    std::optional<glm::ivec2> m_sharedSize;
    std::optional<Lens> m_hintedLens;
};

Json nerfLensKeys(const Pinhole& lens) {
    const bool fisheye = lens.distortion.model == LensModel::KannalaBrandt;
    Json json{{"camera_model", fisheye ? "OPENCV_FISHEYE" : "OPENCV"},
              {"w", lens.size.x},
              {"h", lens.size.y},
              {"fl_x", lens.focal.x},
              {"fl_y", lens.focal.y},
              {"cx", lens.principal.x},
              {"cy", lens.principal.y}};
    const std::vector<double> values = paddedCoefficients(lens.distortion, nerfRadialKeys.size());
    for (size_t i = 0; i < (fisheye ? nerfFisheyeKeys.size() : nerfRadialKeys.size()); ++i)
        json[fisheye ? nerfFisheyeKeys[i] : nerfRadialKeys[i]] = values[i];
    return json;
}

void writeNerfTransforms(const CameraTarget& target) {
    const bool oneLens = target.hasOneLens();
    Json frames = Json::array();
    for (const Preset& preset : target.presets()) {
        const std::string filePath =
            preset.photo.empty() ? std::string(nerfPhotoFolder) + preset.name : target.relativeName(preset.photo);
        Json frame{{"file_path", filePath}};
        if (nerfFrameName(filePath) != preset.name)
            frame["name"] = preset.name;
        if (const auto depth = target.hints.depthFiles.find(preset.id); depth != target.hints.depthFiles.end())
            frame["depth_file_path"] = target.relativeName(depth->second);
        if (preset.time)
            frame["time"] = *preset.time;
        if (!oneLens)
            frame.update(nerfLensKeys(Pinhole::of(preset.camera)));
        frame["transform_matrix"] = toJson(preset.camera.pose().worldMatrix());
        frames.push_back(std::move(frame));
    }
    Json json = nerfLensKeys(Pinhole::of(target.presets().front().camera));
    if (!oneLens) // nerfstudio prefers the file's values to a frame's, but looks for the model only here.
        json = {{"camera_model", json["camera_model"]}};
    if (std::ranges::any_of(
            frames, [&](const Json& frame) { return !oneLens && frame["camera_model"] != json["camera_model"]; }))
        target.warnings.emplace_back(
            "nerfstudio takes one camera model for all frames, but some of these are fisheyes and others are not.");
    json["frames"] = std::move(frames);
    target.output.write(target.path, formatJson(json));
}

bool nerfHoldsDistortion(const Distortion& distortion) {
    return distortion.model == LensModel::KannalaBrandt ||
           (distortion.model == LensModel::RadialTangential && usedCoefficients(distortion) <= nerfRadialKeys.size());
}

} // namespace

CameraFormat nerfstudioFormat() {
    using enum CameraTrait;
    return {.name = {"nerfstudio", "nerfstudio transforms", "transforms.json"},
            .holds = {Name, FieldOfView, Size, DifferentSizes, PrincipalPoint, PixelAspect, Time, Photo},
            .holdsDistortion = nerfHoldsDistortion,
            .recognises = [](const CameraSource& source) { return source.json && source.json->has("frames"); },
            .read = [](const CameraSource& source) { return NerfReader(source).read(); },
            .write = writeNerfTransforms};
}

} // namespace sightline
