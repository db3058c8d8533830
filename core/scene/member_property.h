#pragma once

#include "core/scene/property.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

// For describing the plain members of a struct.
namespace sightline {

/// Floats are widened by their shortest digits, so that 0.62 is not written as 0.6200000047683716.
template <typename T>
auto asValue(const T& value) {
    if constexpr (std::is_same_v<T, float>) {
        std::array<char, 32> digits{};
        double wide = 0;
        std::from_chars(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr, wide);
        return wide;
    } else if constexpr (std::is_same_v<T, glm::vec2>) {
        return glm::dvec2(asValue(value.x), asValue(value.y));
    } else if constexpr (std::is_same_v<T, glm::vec3>) {
        return glm::dvec3(asValue(value.x), asValue(value.y), asValue(value.z));
    } else if constexpr (std::is_same_v<T, int> || std::is_same_v<T, uint32_t>) {
        return static_cast<double>(value);
    } else {
        return value;
    }
}

template <typename Owner, typename T>
Property<Owner> memberProperty(Field field, T Owner::* member) {
    using Held = decltype(asValue(T{}));
    return {std::move(field), [member](const Owner& owner) { return asValue(owner.*member); },
            [member](Owner& owner, const Value& value) { owner.*member = static_cast<T>(std::get<Held>(value)); }};
}

/// The field must say what "not set" means.
template <typename Owner, typename T>
Property<Owner> memberProperty(Field field, std::optional<T> Owner::* member) {
    using Held = decltype(asValue(T{}));
    return {std::move(field),
            [member](const Owner& owner) { return owner.*member ? Value(asValue(*(owner.*member))) : Value(); },
            [member](Owner& owner, const Value& value) {
                const Held* held = std::get_if<Held>(&value);
                owner.*member = held ? std::optional(static_cast<T>(*held)) : std::nullopt;
            }};
}

/// `choices` are in the order of the enumeration.
template <typename Owner, typename Enum>
Property<Owner> enumProperty(Field field, Enum Owner::* member, const std::vector<std::string>& choices) {
    field.kind = FieldKind::Choice;
    field.choices = choices;
    return {std::move(field), [=](const Owner& owner) { return choices[static_cast<size_t>(owner.*member)]; },
            [=](Owner& owner, const Value& value) {
                owner.*member =
                    static_cast<Enum>(std::ranges::find(choices, std::get<std::string>(value)) - choices.begin());
            }};
}

template <typename Owner>
Properties<Owner> underHeading(const char* heading, Properties<Owner> properties) {
    for (Property<Owner>& property : properties)
        property.field.group = heading;
    return properties;
}

inline Field colorField(const char* key, const char* label, const char* tip) {
    return {.key = key, .label = label, .tip = tip, .kind = FieldKind::Color, .min = 0};
}

} // namespace sightline
