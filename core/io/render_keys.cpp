#include "core/io/render_keys.h"

#include "core/io/json_properties.h"
#include "core/scene/render_properties.h"

namespace sightline {
namespace {

template <typename T>
T settingsFromJson(const JsonView& json, const Properties<T>& properties, Warnings& warnings) {
    std::vector<std::string_view> keys(properties.size());
    std::ranges::transform(properties, keys.begin(), [](const auto& each) { return std::string_view(each.field.key); });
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

} // namespace

template <typename Owner>
void readRenderKeys(const JsonView& json, Owner& owner, Warnings& warnings) {
    if (const auto render = json.find("render"))
        owner.renderSettings = settingsFromJson(*render, renderSettingsProperties(), warnings);
    if (const auto environment = json.find("environment"))
        owner.environment = settingsFromJson(*environment, environmentProperties(), warnings);
}

template <typename Owner>
void writeRenderKeys(Json& json, const Owner& owner) {
    if (owner.renderSettings != decltype(owner.renderSettings){})
        json["render"] = settingsToJson(renderSettingsProperties(), owner.renderSettings);
    if (owner.environment != decltype(owner.environment){})
        json["environment"] = settingsToJson(environmentProperties(), owner.environment);
}

template void readRenderKeys(const JsonView&, Scene&, Warnings&);
template void readRenderKeys(const JsonView&, Preset&, Warnings&);
template void writeRenderKeys(Json&, const Scene&);
template void writeRenderKeys(Json&, const Preset&);

} // namespace sightline
