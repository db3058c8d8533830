#include "core/io/cameras/nerfstudio.h"
#include "core/io/cameras/pinhole.h"
#include "core/io/cameras/sparse_points.h"
#include "core/io/cameras_file.h"
#include "core/io/files.h"
#include "core/io/models/model_formats.h"
#include "core/support/text.h"

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>
#include <map>
#include <set>

// A scene does not hold the fields of a transforms.json that Sightline has no use for: an export reads them again.
namespace sightline {
namespace {

bool isExtraNerfField(const std::string& key) {
    static const std::set<std::string> held{"frames",
                                            "file_path",
                                            "name",
                                            "time",
                                            "transform_matrix",
                                            "camera_model",
                                            "is_fisheye",
                                            "w",
                                            "h",
                                            "fl_x",
                                            "fl_y",
                                            "cx",
                                            "cy",
                                            "camera_angle_x",
                                            "camera_angle_y",
                                            "x_fov",
                                            "y_fov",
                                            "k1",
                                            "k2",
                                            "k3",
                                            "k4",
                                            "p1",
                                            "p2",
                                            "distortion_params"};
    return !held.contains(key);
}

struct PosePair {
    Pose before;
    Pose after;
};

/// The turn, move and even scale that most of the cameras have gone through. None if they have stayed.
std::optional<glm::dmat4> commonMoveOf(const std::vector<PosePair>& pairs) {
    const auto fitsMost = [&](const glm::dmat4& move) {
        const auto fits = [&](const PosePair& pair) {
            const Pose moved = Pose::fromWorldMatrix(move * pair.before.worldMatrix());
            return glm::distance(moved.position, pair.after.position) <= 1e-9 * (1 + glm::length(moved.position)) &&
                   glm::distance(moved.front(), pair.after.front()) + glm::distance(moved.up(), pair.after.up()) < 1e-9;
        };
        return 2 * std::ranges::count_if(pairs, fits) >= std::ssize(pairs);
    };
    if (fitsMost(glm::dmat4(1)))
        return std::nullopt;
    constexpr size_t tries = 8; // Each with two other cameras, since some may have been moved on their own.
    for (size_t i = 0; i < tries; ++i) {
        const size_t first = i * pairs.size() / tries;
        const PosePair& a = pairs[first];
        const PosePair& b = pairs[(first + pairs.size() / 2) % pairs.size()];
        const double apart = glm::distance(a.before.position, b.before.position);
        const double scale = apart > 0 ? glm::distance(a.after.position, b.after.position) / apart : 1;
        const glm::dmat4 move =
            glm::scale(a.after.worldMatrix(), glm::dvec3(scale)) * glm::inverse(a.before.worldMatrix());
        if (scale > 0 && fitsMost(move))
            return move;
    }
    return std::nullopt;
}

/// The fields of one file.
class NerfFields {
public:
    NerfFields(const std::filesystem::path& file, const CameraTarget& target)
        : m_file(file), m_target(target), m_text(cameraFileText(file)), m_view(JsonView::parse(m_text)),
          m_json(Json::parse(m_text, nullptr, true, true)) {}

    void addToFrames(Json& frames) {
        const std::vector<JsonView> items = m_view["frames"].items();
        std::map<std::string, size_t> indexOf;
        for (size_t i = 0; i < items.size(); ++i)
            indexOf.emplace(nerfFrameKey(items[i], i), i);
        for (size_t i = 0; i < frames.size(); ++i) {
            const Preset& preset = m_target.presets()[i];
            if (!preset.source || preset.source->file != m_file || !indexOf.contains(preset.source->name))
                continue;
            const size_t index = indexOf[preset.source->name];
            copyExtra(m_json["frames"][index], frames[i]);
            m_poses.push_back({checkedPose(matrixOfRows(items[index]["transform_matrix"])), preset.camera.pose()});
            m_photos.emplace(rebased(preset.source->name), frames[i]["file_path"]);
        }
    }

    /// After addToFrames.
    void addToFile(Json& transforms) const {
        copyExtra(m_json, transforms);
        if (const auto move = commonMoveOf(m_poses))
            follow(*move, transforms);
    }

private:
    std::string rebased(const std::string& name) const {
        const std::filesystem::path file = photoPath(m_file.parent_path(), name);
        return file.empty() ? name : m_target.relativeName(file);
    }

    void copyExtra(const Json& from, Json& to) const {
        for (const auto& [key, value] : from.items()) {
            if (!isExtraNerfField(key))
                continue;
            if (key.ends_with("_path") && value.is_string())
                to[key] = rebased(value.get<std::string>());
            else if (key.ends_with("_filenames") && value.is_array())
                to[key] = remainingOf(value);
            else
                to[key] = value;
        }
    }

    /// nerfstudio refuses a split that names a photo without a frame.
    Json remainingOf(const Json& split) const {
        Json names = Json::array();
        for (const Json& name : split)
            if (const auto photo = m_photos.find(name.is_string() ? rebased(name.get<std::string>()) : "");
                photo != m_photos.end())
                names.push_back(photo->second);
        return names;
    }

    void follow(const glm::dmat4& move, Json& transforms) const {
        if (const auto rows = m_view.find("applied_transform")) {
            const glm::dmat4 scale = glm::scale(glm::dmat4(1), glm::dvec3(m_view.number("applied_scale", 1)));
            const glm::dmat4 applied = move * scale * matrixOfRows(*rows);
            transforms.erase("applied_scale");
            transforms["applied_transform"] = appliedTransformRows(applied);
            if (std::ranges::all_of(std::array{0, 1, 2, 3}, [&](int column) {
                    return glm::distance(applied[column], glm::dmat4(1)[column]) < 1e-6;
                }))
                transforms.erase("applied_transform");
        }
        if (const double scale = glm::length(move[0]);
            std::abs(scale - 1) > 1e-6 && transforms["frames"][0].contains("depth_file_path"))
            m_target.warnings.push_back("The cameras were scaled and the depth files were not: multiply nerfstudio's "
                                        "depth_unit_scale_factor by " +
                                        toText(static_cast<float>(scale)) + '.');
        if (const auto name = m_view.find("ply_file_path"))
            transforms["ply_file_path"] = movedPoints(photoPath(m_file.parent_path(), name->string()), move);
    }

    /// Writes a copy, and returns its name.
    std::string movedPoints(const std::filesystem::path& file, const glm::dmat4& move) const {
        Progress progress;
        const Scene cloud = readModel(file, m_target.warnings, progress);
        const RenderScenePtr flat = flatten(cloud);
        std::vector<SparsePoint> points;
        for (Instance instance : flat->instances) {
            instance.world = move * instance.world;
            std::ranges::copy(sparsePointsOf(instance), std::back_inserter(points));
        }
        const std::string name = toUtf8(m_target.path.stem()) + "_points.ply";
        m_target.output.spare(cloud.files.paths());
        m_target.output.write(m_target.path.parent_path() / toPath(name), formatSparsePly(points));
        m_target.warnings.push_back("The cameras were moved, so " + name + " has the points of " +
                                    toUtf8(file.filename()) + " moved with them.");
        return name;
    }

    std::filesystem::path m_file;
    const CameraTarget& m_target;
    std::string m_text;
    JsonView m_view;
    Json m_json;
    std::vector<PosePair> m_poses;
    std::map<std::string, Json> m_photos; ///< The new file_path of each frame that remains, by its rebased old one.
};

} // namespace

bool hasExtraNerfFields(const JsonView& json) {
    const auto hasAny = [](const JsonView& each) { return std::ranges::any_of(each.keys(), isExtraNerfField); };
    return hasAny(json) || std::ranges::any_of(json["frames"].items(), hasAny);
}

std::string nerfFrameKey(const JsonView& frame, size_t index) {
    return frame.string("file_path", std::to_string(index + 1));
}

void restoreExtraNerfFields(Json& transforms, const CameraTarget& target) {
    std::set<std::filesystem::path> done;
    for (const Preset& preset : target.presets()) {
        if (!preset.source || preset.source->format != "nerfstudio" || !done.insert(preset.source->file).second)
            continue;
        const std::filesystem::path& file = preset.source->file;
        try {
            NerfFields fields(file, target);
            fields.addToFrames(transforms["frames"]);
            if (done.size() == 1)
                fields.addToFile(transforms);
            else
                target.warnings.push_back("Of the other fields of " + toUtf8(file) + ", only the frames' are kept.");
        } catch (const Error& error) {
            target.warnings.push_back("Not all of the other fields of " + toUtf8(file.filename()) +
                                      " could follow the cameras: " + error.inFile(file).what() + '.');
        }
    }
}

Json appliedTransformRows(const glm::dmat4& transform) {
    return toJson(glm::dmat4x3(transform));
}

} // namespace sightline
