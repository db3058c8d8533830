#include "core/io/cameras/camera_format.h"
#include "core/scene/render_scene.h"
#include "core/support/text.h"

#include <algorithm>

namespace sightline {
namespace {

/// Relative differences below this are rounding noise, not something to lose.
constexpr double traitTolerance = 1e-12;

struct PresetTrait {
    CameraTrait trait;
    const char* words;
    bool (*isIn)(const Preset&);
    void (*drop)(Preset&) = nullptr; ///< Null where writers simply do not look at it.
};

const auto presetTraits = std::to_array<PresetTrait>({
    {CameraTrait::Name, "the name", [](const Preset&) { return true; }},
    {CameraTrait::FieldOfView, "the lens (field of view)", [](const Preset&) { return true; }},
    {CameraTrait::Size, "the picture size", [](const Preset& p) { return p.camera.size.has_value(); }},
    {CameraTrait::PrincipalPoint, "the off-centre principal point",
     [](const Preset& p) { return glm::distance(p.camera.lens.principalPoint, glm::dvec2(0.5)) > traitTolerance; },
     [](Preset& p) { p.camera.lens.principalPoint = glm::dvec2(0.5); }},
    {CameraTrait::PixelAspect, "the pixel aspect (fx differs from fy)",
     [](const Preset& p) { return std::abs(p.camera.lens.pixelAspect - 1) > traitTolerance; },
     [](Preset& p) { p.camera.lens.pixelAspect = 1; }},
    {CameraTrait::Clipping, "the clip distances",
     [](const Preset& p) { return p.camera.nearClip || p.camera.farClip; }},
    {CameraTrait::Time, "the time", [](const Preset& p) { return p.time.has_value(); }},
    {CameraTrait::Photo, "the photo's path", [](const Preset& p) { return !p.photo.empty(); }},
    {CameraTrait::ExtraFields, "the other fields of transforms.json",
     [](const Preset& p) { return p.source && p.source->format == "nerfstudio"; }},
    {CameraTrait::EditorState, "the orbit target", [](const Preset& p) { return p.camera.mode() == Mode::Orbit; }},
    {CameraTrait::EditorState, "the section cut", [](const Preset& p) { return p.section.has_value(); }},
    {CameraTrait::EditorState, "the hidden objects", [](const Preset& p) { return p.hidden && !p.hidden->empty(); }},
    {CameraTrait::EditorState, "the depth of field", [](const Preset& p) { return p.camera.lens.fNumber.has_value(); }},
});

/// Takes from a scene what one format cannot hold, and says so.
class TraitFilter {
public:
    TraitFilter(const CameraFormat& format, Scene& scene, Warnings& warnings)
        : m_format(format), m_scene(scene), m_presets(scene.cameras.editPresets()), m_warnings(warnings) {}

    void run() {
        if (!holds(CameraTrait::Orthographic))
            leaveOutOrthographic();
        for (const PresetTrait& each : presetTraits)
            if (!holds(each.trait))
                drop(each.words, each.isIn, each.drop);
        drop(
            "the lens distortion", [&](const Preset& preset) { return !holds(preset.camera.lens.distortion); },
            [](Preset& preset) { preset.camera.lens.distortion = {}; });
        if (holds(CameraTrait::Size) && !holds(CameraTrait::DifferentSizes)) {
            const auto first = m_presets.front().camera.size;
            drop("a picture size other than the first's", [&](const Preset& p) { return p.camera.size != first; });
        }
        if (!holds(CameraTrait::EditorState) && !m_scene.cameras.paths.empty())
            warn("paths; export one as frames to keep its motion");
        if (!holds(CameraTrait::Points) && countsOf(*flatten(m_scene)).points > 0)
            warn("the points that come with the cameras");
    }

private:
    bool holds(CameraTrait trait) const { return std::ranges::count(m_format.holds, trait) > 0; }

    bool holds(const Distortion& distortion) const {
        return distortion.isNone() || (m_format.holdsDistortion && m_format.holdsDistortion(distortion));
    }

    void warn(const std::string& what) {
        m_warnings.push_back(std::string(m_format.name.title) + " cannot hold " + what + ".");
    }

    /// Such as `"Door" and 2 more`; empty if no preset has it.
    template <typename Has>
    std::string thoseWith(const Has& has) const {
        const auto count = std::ranges::count_if(m_presets, has);
        if (count == 0)
            return {};
        const std::string first = inQuotes(std::ranges::find_if(m_presets, has)->name);
        return count == 1 ? first : first + " and " + std::to_string(count - 1) + " more";
    }

    template <typename Has>
    void drop(const std::string& words, const Has& has, void (*remove)(Preset&) = nullptr) {
        if (const std::string those = thoseWith(has); !those.empty())
            warn(words + ": dropped from " + those);
        for (Preset& preset : m_presets)
            if (remove && has(preset))
                remove(preset);
    }

    /// A perspective camera in their place would show something else.
    void leaveOutOrthographic() {
        const auto isOrthographic = [](const Preset& preset) { return preset.camera.orthographicHeight().has_value(); };
        if (const std::string those = thoseWith(isOrthographic); !those.empty())
            warn("orthographic cameras: left out " + those);
        std::erase_if(m_presets, isOrthographic);
        if (m_presets.empty())
            throw Error(std::string(m_format.name.title) +
                        " cannot hold orthographic cameras, and there are no others");
    }

    const CameraFormat& m_format;
    Scene& m_scene;
    std::vector<Preset>& m_presets;
    Warnings& m_warnings;
};

} // namespace

Scene fittedTo(const CameraFormat& format, Scene scene, Warnings& warnings) {
    TraitFilter(format, scene, warnings).run();
    return scene;
}

} // namespace sightline
