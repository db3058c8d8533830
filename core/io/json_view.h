#pragma once

#include <glm/glm.hpp>
#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sightline {

/// A checked look at one value of a parsed document. Whatever is missing or of the wrong type throws an Error that
/// gives the way to it, such as `presets["Door"].fov`. Cheap to copy; keeps its document alive.
class JsonView {
public:
    /// Comments are allowed. Throws an Error with the line.
    static JsonView parse(std::string_view text);

    bool isObject() const;
    bool isArray() const;
    bool isString() const;
    bool isNumber() const;

    /// None if this is no object, or the key is absent or null.
    std::optional<JsonView> find(std::string_view key) const;
    bool has(std::string_view key) const { return find(key).has_value(); }
    JsonView operator[](std::string_view key) const;
    std::vector<std::string> keys() const;

    size_t size() const;
    JsonView at(size_t index) const;
    std::vector<JsonView> items() const;
    /// The items under a key; none if it is absent.
    std::vector<JsonView> items(std::string_view key) const;

    bool boolean() const;
    double number() const;
    /// Takes 3.0 as well as 3.
    int64_t integer(int64_t min, int64_t max) const;
    const std::string& string() const;
    /// A list of exactly `count` numbers.
    std::vector<double> numbers(size_t count) const;
    glm::dvec2 vec2() const;
    glm::dvec3 vec3() const;
    glm::dvec4 vec4() const;

    bool boolean(std::string_view key, bool fallback) const;
    double number(std::string_view key, double fallback) const;
    std::string string(std::string_view key, const std::string& fallback) const;

    /// Remembers, with the document, that its reader had no use for this key.
    void setAside(const std::string& key) const;
    /// All that was set aside in the document: the keys and indices that lead to each value, and that value as JSON.
    std::map<std::vector<std::string>, std::string> allSetAside() const;

    std::string place() const;
    [[noreturn]] void fail(const std::string& cause) const;

private:
    struct Parsed;

    JsonView(std::shared_ptr<Parsed> root, const nlohmann::json* value);
    void require(bool holds, const char* expected) const;

    std::shared_ptr<Parsed> m_root;
    const nlohmann::json* m_value;
};

} // namespace sightline
