#include "core/scene/render_properties.h"

#include "core/scene/member_property.h"

namespace sightline {
namespace {

/// A member of one of the environment's parts.
template <typename Part, typename T>
Property<Environment> environmentProperty(Part Environment::* part, T Part::* member, Field field) {
    const Property<Part> inner = memberProperty(std::move(field), member);
    return {inner.field, [=](const Environment& environment) { return inner.get(environment.*part); },
            [=](Environment& environment, const Value& value) { inner.set(environment.*part, value); }};
}

Property<Environment> studioColor(const char* key, const char* label, glm::vec3 StudioLights::* member) {
    Field field = colorField(key, label, "Its colour and strength; black turns it off");
    field.max = 100;
    return environmentProperty(&Environment::studio, member, field);
}

Property<Environment> studioDirection(const char* key, const char* label, glm::vec3 StudioLights::* member) {
    return environmentProperty(
        &Environment::studio, member,
        {.key = key, .label = label, .tip = "Towards the light, with +Y up", .kind = FieldKind::Vector});
}

Property<Environment> luxProperty(const char* key, const char* label, const char* tip, double ToneMapping::* member) {
    return environmentProperty(&Environment::toneMapping, member,
                               {.key = key, .label = label, .tip = tip, .unit = "lx", .min = 1e-6});
}

Property<Environment> backgroundProperty() {
    Field field = colorField("background", "Background", "What shows where nothing is hit");
    field.max = 1;
    field.unset = "Neutral";
    return {field, [](const Environment& e) { return e.background ? Value(asValue(*e.background)) : Value(); },
            [](Environment& e, const Value& value) {
                const auto* color = std::get_if<glm::dvec3>(&value);
                e.background = color ? std::optional(glm::vec3(*color)) : std::nullopt;
            }};
}

} // namespace

const Properties<RenderSettings>& renderSettingsProperties() {
    static const Properties<RenderSettings> properties{
        enumProperty({.key = "style", .label = "Style", .tip = "Each surface's own material, or plain clay"},
                     &RenderSettings::style, {styleNames.begin(), styleNames.end()}),
        memberProperty({.key = "samples",
                        .label = "Anti-aliasing",
                        .tip = "Samples for each pixel; 1 turns it off",
                        .min = 1,
                        .max = 64,
                        .step = 0.1,
                        .whole = true},
                       &RenderSettings::samples),
        memberProperty({.key = "depth_cue",
                        .label = "Depth cue",
                        .tip = "The studio lights fall off with depth, so that parallel walls differ",
                        .kind = FieldKind::Flag},
                       &RenderSettings::depthCue)};
    return properties;
}

const Properties<Environment>& environmentProperties() {
    static const Properties<Environment> properties{
        backgroundProperty(),
        studioDirection("key_direction", "Key direction", &StudioLights::keyDirection),
        studioColor("key_color", "Key light", &StudioLights::keyColor),
        studioDirection("fill_direction", "Fill direction", &StudioLights::fillDirection),
        studioColor("fill_color", "Fill light", &StudioLights::fillColor),
        studioColor("sky_color", "Sky light", &StudioLights::skyColor),
        studioColor("ground_color", "Ground light", &StudioLights::groundColor),
        luxProperty("white_lux", "White", "A white surface that faces this much is white", &ToneMapping::whiteLux),
        luxProperty("brightest_lux", "Brightest light", "If a light gives more, all are dimmed alike",
                    &ToneMapping::brightestLux),
        environmentProperty(&Environment::toneMapping, &ToneMapping::shoulder,
                            {.key = "shoulder",
                             .label = "Shoulder",
                             .tip = "Above this, highlights roll off towards white",
                             .min = 0,
                             .max = 0.99})};
    return properties;
}

} // namespace sightline
