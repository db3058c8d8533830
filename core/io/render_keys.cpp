#include "core/io/render_keys.h"

#include "core/io/cameras_file.h"
#include "core/io/json_properties.h"
#include "core/io/panorama_file.h"
#include "core/io/scene_nodes.h"
#include "core/scene/render_properties.h"
#include "core/support/text.h"

#include <map>

namespace sightline {
namespace {

/// The caller reads `keys` itself.
template <typename T>
T settingsFromJson(const JsonView& json, const Properties<T>& properties, std::vector<std::string_view> keys,
                   Warnings& warnings) {
    for (const Property<T>& property : properties)
        keys.push_back(property.field.key);
    warnOfUnknownKeys(json, keys, warnings);
    T settings;
    readProperties(json, properties, settings);
    return settings;
}

template <typename T>
Json settingsToJson(const Properties<T>& properties, const std::optional<std::type_identity_t<T>>& settings) {
    Json json = Json::object();
    writeProperties(json, properties, settings.value_or(T{}), T{});
    return json;
}

Environment environmentFromJson(const JsonView& json, const std::filesystem::path& folder, Warnings& warnings) {
    Environment environment = settingsFromJson(json, environmentProperties(), {"panorama"}, warnings);
    if (const std::string name = json.string("panorama", ""); !name.empty()) {
        const std::filesystem::path path = photoPath(folder, name);
        if (path.empty())
            json["panorama"].fail("expected a file on this computer, found " + inQuotes(name));
        environment.panorama = std::make_shared<const Panorama>(Panorama{.path = path});
    }
    return environment;
}

Json environmentToJson(const std::optional<Environment>& environment, const std::filesystem::path& folder) {
    Json json = settingsToJson(environmentProperties(), environment);
    if (environment->panorama && !environment->panorama->path.empty()) {
        const std::filesystem::path& path = environment->panorama->path;
        json["panorama"] = photoName(folder, byShortestWay(path.parent_path(), folder) / path.filename());
    }
    return json;
}

} // namespace

template <typename Owner>
void readRenderKeys(const JsonView& json, const std::filesystem::path& folder, Owner& owner, Warnings& warnings) {
    if (const auto render = json.find("render"))
        owner.renderSettings = settingsFromJson(*render, renderSettingsProperties(), {}, warnings);
    if (const auto environment = json.find("environment"))
        owner.environment = environmentFromJson(*environment, folder, warnings);
}

template <typename Owner>
void writeRenderKeys(Json& json, const Owner& owner, const std::filesystem::path& folder) {
    if (owner.renderSettings != decltype(owner.renderSettings){})
        json["render"] = settingsToJson(renderSettingsProperties(), owner.renderSettings);
    if (owner.environment != decltype(owner.environment){})
        json["environment"] = environmentToJson(owner.environment, folder);
}

template void readRenderKeys(const JsonView&, const std::filesystem::path&, Scene&, Warnings&);
template void readRenderKeys(const JsonView&, const std::filesystem::path&, Preset&, Warnings&);
template void writeRenderKeys(Json&, const Scene&, const std::filesystem::path&);
template void writeRenderKeys(Json&, const Preset&, const std::filesystem::path&);

void loadPanoramas(Scene& scene, Warnings& warnings, Preset* view) {
    std::map<std::filesystem::path, std::shared_ptr<const Panorama>> loaded;
    const auto load = [&](std::shared_ptr<const Panorama>& panorama) {
        if (!panorama)
            return;
        const auto [entry, isNew] = loaded.try_emplace(panorama->path, panorama);
        try {
            if (isNew)
                entry->second = std::make_shared<const Panorama>(readPanorama(panorama->path));
        } catch (const Error& error) {
            warnings.push_back(error.what() + std::string("; a plain colour stands in for this panorama"));
        }
        panorama = entry->second;
    };
    load(scene.environment.panorama);
    for (Preset& preset : scene.cameras.editPresets())
        if (preset.environment)
            load(preset.environment->panorama);
    if (view && view->environment)
        load(view->environment->panorama);
}

} // namespace sightline
