#include "core/io/models/gltf/gltf_animation.h"

#include "core/io/models/camera_animation.h"
#include "core/io/models/gltf/gltf_accessor.h"
#include "core/io/models/gltf/gltf_cameras.h"
#include "core/io/models/gltf/gltf_transform.h"
#include "core/io/models/model_limits.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <map>
#include <numbers>

namespace sightline {
namespace {

/// Keys of up to four numbers, and what lies between them.
class GltfSampler {
public:
    GltfSampler(const GltfFile& file, const JsonView& json)
        : m_isStepped(json.string("interpolation", "") == "STEP"),
          m_isCubic(json.string("interpolation", "") == "CUBICSPLINE") {
        const GltfAccessor input(file, json["input"]);
        const GltfAccessor output(file, json["output"]);
        requireWithin(limits::animatedPlacings, input.count());
        if (input.count() == 0 || output.count() != input.count() * (m_isCubic ? 3 : 1))
            json.fail("its counts of times and values do not match");
        for (const glm::vec2& time : input.read<glm::vec2>())
            m_times.push_back(time.x);
        m_values = output.read<glm::vec4>();
        if (!std::ranges::all_of(m_times, [](float time) { return std::isfinite(time); }) ||
            !std::ranges::is_sorted(m_times))
            json.fail("its times do not rise");
    }

    const std::vector<float>& times() const { return m_times; }

    glm::dvec4 at(double seconds, bool isRotation = false) const {
        const auto next = static_cast<size_t>(std::ranges::upper_bound(m_times, seconds) - m_times.begin());
        if (next == 0 || next == m_times.size() || m_isStepped)
            return valueOf(next == 0 ? 0 : next - 1);
        const double span = static_cast<double>(m_times[next]) - m_times[next - 1];
        const double u = (seconds - m_times[next - 1]) / span;
        const glm::dvec4 from = valueOf(next - 1);
        const glm::dvec4 to = valueOf(next);
        if (m_isCubic) { // Each value lies between its tangents.
            const glm::dvec4 leaving = m_values[3 * next - 1];
            const glm::dvec4 arriving = m_values[3 * next];
            return from + (to - from) * (u * u * (3 - 2 * u)) +
                   (leaving * (1 - u) - arriving * u) * (span * u * (1 - u));
        }
        if (!isRotation || from == to)
            return from + (to - from) * u;
        const auto quaternion = [](const glm::dvec4& v) { return glm::normalize(glm::dquat(v.w, v.x, v.y, v.z)); };
        const glm::dquat turn = glm::slerp(quaternion(from), quaternion(to), u);
        return {turn.x, turn.y, turn.z, turn.w};
    }

private:
    glm::dvec4 valueOf(size_t key) const { return m_values[m_isCubic ? 3 * key + 1 : key]; }

    bool m_isStepped;
    bool m_isCubic;
    std::vector<float> m_times;
    std::vector<glm::vec4> m_values;
};

/// One of a file's animations. Only the samplers that cameras depend on are read.
class GltfTake {
public:
    GltfTake(const GltfFile& file, const JsonView& json, uint64_t& keysRead) : m_file(file), m_keysRead(keysRead) {
        for (const JsonView& channel : json.items("channels")) {
            const JsonView target = channel["target"];
            const JsonView sampler = json["samplers"].at(gltfIndex(channel["sampler"], json["samplers"].size()));
            if (const auto pointer = gltfExtension(target, "KHR_animation_pointer"))
                m_targets.emplace((*pointer)["pointer"].string(), sampler);
            else if (target.has("node"))
                m_targets.emplace("/nodes/" + std::to_string(gltfSize(target, "node")) + "/" + target["path"].string(),
                                  sampler);
        }
    }

    /// The sampler for a JSON pointer, or null. Its times are added to `times`.
    const GltfSampler* sampler(const std::string& pointer, std::vector<double>& times) {
        const auto target = m_targets.find(pointer);
        if (target == m_targets.end())
            return nullptr;
        const GltfSampler& found = m_samplers.try_emplace(pointer, m_file, target->second).first->second;
        requireWithin(limits::animatedPlacings, m_keysRead += found.times().size());
        times.insert(times.end(), found.times().begin(), found.times().end());
        return &found;
    }

private:
    const GltfFile& m_file;
    uint64_t& m_keysRead;
    std::map<std::string, JsonView> m_targets;
    std::map<std::string, GltfSampler> m_samplers;
};

/// A camera and the nodes above it, in one animation.
class GltfCameraRig {
public:
    GltfCameraRig(const GltfFile& file, const GltfTree& tree, size_t index, GltfTake& take)
        : m_camera(file.item("cameras", tree.nodes[index].json["camera"])) {
        for (std::optional<size_t> above = index; above; above = tree.nodes[*above].parent) {
            const GltfNode& node = tree.nodes[*above];
            const std::string pointer = "/nodes/" + std::to_string(*above) + "/";
            m_links.push_back({node.parent ? node.local : node.world, gltfTransformOfNode(node.json),
                               take.sampler(pointer + "translation", m_times),
                               take.sampler(pointer + "rotation", m_times), take.sampler(pointer + "scale", m_times)});
        }
        const std::string type = m_camera["type"].string();
        const std::string lens = "/cameras/" + std::to_string(gltfSize(tree.nodes[index].json, "camera")) + "/" + type;
        m_zoom = take.sampler(lens + (type == "orthographic" ? "/ymag" : "/yfov"), m_times);
        m_near = take.sampler(lens + "/znear", m_times);
        m_far = take.sampler(lens + "/zfar", m_times);
        std::ranges::sort(m_times);
    }

    const std::vector<double>& times() const { return m_times; }
    size_t nodeCount() const { return m_links.size(); }

    Camera operator()(double seconds) const {
        glm::dmat4 world(1);
        for (const Link& link : m_links)
            world = link.at(seconds) * world;
        Camera camera = cameraFromGltf(m_camera, world);
        if (m_zoom)
            zoom(camera, m_zoom->at(seconds).x);
        if (m_near)
            camera.nearClip = m_near->at(seconds).x;
        if (m_far)
            camera.farClip = m_far->at(seconds).x;
        if ((m_near || m_far) &&
            !(camera.nearClip.value_or(1e-9) > 0 && camera.nearClip.value_or(0) < camera.farClip.value_or(1e15)))
            camera.nearClip = camera.farClip = std::nullopt;
        return camera;
    }

private:
    struct Link {
        glm::dmat4 still;
        GltfTransform saved;
        const GltfSampler* translation;
        const GltfSampler* rotation;
        const GltfSampler* scale;

        glm::dmat4 at(double seconds) const {
            if (!translation && !rotation && !scale)
                return still;
            return GltfTransform{translation ? glm::dvec3(translation->at(seconds)) : saved.translation,
                                 rotation ? rotation->at(seconds, true) : saved.rotation,
                                 scale ? glm::dvec3(scale->at(seconds)) : saved.scale}
                .matrix();
        }
    };

    /// `value` is the vertical angle in radians, or half of an orthographic picture's height.
    static void zoom(Camera& camera, double value) {
        if (!(value > 1e-5 && value < (camera.orthographicHeight() ? 1e12 : std::numbers::pi - 1e-3)))
            throw Error("its lens goes out of range");
        if (camera.orthographicHeight())
            camera.rig = orthographicCamera(camera.pose(), 2 * value).rig;
        else
            camera.lens.fov = glm::degrees(value);
    }

    JsonView m_camera;
    std::vector<Link> m_links; ///< From the camera's node upwards.
    const GltfSampler* m_zoom = nullptr;
    const GltfSampler* m_near = nullptr;
    const GltfSampler* m_far = nullptr;
    std::vector<double> m_times; ///< Of all its keys.
};

} // namespace

void addGltfCameraPaths(CameraSet& cameras, const GltfFile& file, const GltfTree& tree, const ModelSource& source) {
    std::vector<size_t> holders = tree.shown;
    std::erase_if(holders, [&](size_t index) { return !tree.nodes[index].json.has("camera"); });
    if (holders.empty())
        return;
    std::deque<GltfTake> takes;
    std::vector<CameraAnimation> animations;
    uint64_t work = 0;
    try {
        for (const JsonView& json : file.json().items("animations")) {
            GltfTake& take = takes.emplace_back(file, json, work);
            for (size_t i = 0; i < holders.size(); ++i) {
                const GltfCameraRig rig(file, tree, holders[i], take);
                requireWithin(limits::animatedPlacings, work += rig.nodeCount());
                if (!rig.times().empty())
                    animations.push_back({.camera = cameras.presets()[i].name,
                                          .take = json.string("name", ""),
                                          .keyTimes = rig.times(),
                                          .nodeCount = rig.nodeCount(),
                                          .cameraAt = rig});
            }
        }
    } catch (const Error& error) {
        source.warnings.push_back(std::string("left out the animation of cameras: ") + error.what());
    }
    addCameraAnimations(cameras, animations, source);
}

} // namespace sightline
