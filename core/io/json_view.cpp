#include "core/io/json_view.h"

#include "core/support/error.h"
#include "core/support/text.h"

#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <set>

namespace sightline {
namespace {

/// Searched for only when something is wrong, so that reading a good file pays nothing for it.
std::optional<std::string> wayTo(const nlohmann::json* wanted, const nlohmann::json& from, int depthLeft) {
    if (&from == wanted)
        return "";
    if (!from.is_structured() || depthLeft == 0)
        return std::nullopt;
    for (const auto& item : from.items()) {
        const auto rest = wayTo(wanted, item.value(), depthLeft - 1);
        if (!rest)
            continue;
        if (from.is_object())
            return "." + item.key() + *rest;
        const auto name = item.value().find("name");
        const bool named = name != item.value().end() && name->is_string();
        return "[" + (named ? inQuotes(name->get<std::string>()) : item.key()) + "]" + *rest;
    }
    return std::nullopt;
}

/// The library's words, less its own error code and position.
std::string causeIn(const nlohmann::json::exception& error) {
    const std::string message = error.what();
    const size_t dash = message.find(" - ");
    return "not valid JSON: " + message.substr(dash == std::string::npos ? message.find("] ") + 2 : dash + 3, 200);
}

/// Calls `visit` with each value inside `json` and the way to it. Returns false if some lie too deep for that.
template <typename Visit>
bool visitValues(const nlohmann::json& json, std::vector<std::string>& way, const Visit& visit) {
    constexpr size_t deepest = 32;
    if (!json.is_structured() || way.size() == deepest)
        return !json.is_structured();
    bool whole = true;
    for (const auto& item : json.items()) {
        way.push_back(item.key());
        if (visitValues(item.value(), way, visit))
            visit(item.value());
        else
            whole = false;
        way.pop_back();
    }
    return whole;
}

} // namespace

struct JsonView::Parsed {
    nlohmann::json json;
    std::set<const nlohmann::json*> aside;
};

JsonView::JsonView(std::shared_ptr<Parsed> root, const nlohmann::json* value)
    : m_root(std::move(root)), m_value(value) {}

JsonView JsonView::parse(std::string_view text) {
    try {
        const auto root = std::make_shared<Parsed>();
        root->json = nlohmann::json::parse(text, nullptr, true, true);
        return {root, &root->json};
    } catch (const nlohmann::json::parse_error& error) {
        const auto line = 1 + std::ranges::count(text.substr(0, error.byte - 1), '\n');
        throw Error({}, "line " + std::to_string(line), causeIn(error));
    } catch (const nlohmann::json::exception& error) {
        throw Error(causeIn(error));
    }
}

bool JsonView::isObject() const {
    return m_value->is_object();
}

bool JsonView::isArray() const {
    return m_value->is_array();
}

bool JsonView::isString() const {
    return m_value->is_string();
}

bool JsonView::isNumber() const {
    return m_value->is_number();
}

std::optional<JsonView> JsonView::find(std::string_view key) const {
    const auto found = m_value->find(key);
    if (found == m_value->end() || found->is_null())
        return std::nullopt;
    return JsonView(m_root, &*found);
}

JsonView JsonView::operator[](std::string_view key) const {
    require(isObject(), "an object");
    auto found = find(key);
    if (!found)
        fail(inQuotes(key) + " is missing");
    return *std::move(found);
}

std::vector<std::string> JsonView::keys() const {
    require(isObject(), "an object");
    std::vector<std::string> result;
    for (const auto& item : m_value->items())
        result.push_back(item.key());
    return result;
}

size_t JsonView::size() const {
    require(isArray(), "a list");
    return m_value->size();
}

JsonView JsonView::at(size_t index) const {
    if (index >= size())
        fail("has no item " + std::to_string(index) + "; it holds " + std::to_string(size()));
    return {m_root, &(*m_value)[index]};
}

std::vector<JsonView> JsonView::items() const {
    std::vector<JsonView> result;
    result.reserve(size());
    for (const auto& item : *m_value)
        result.push_back({m_root, &item});
    return result;
}

std::vector<JsonView> JsonView::items(std::string_view key) const {
    const auto list = find(key);
    return list ? list->items() : std::vector<JsonView>{};
}

bool JsonView::boolean() const {
    require(m_value->is_boolean(), "true or false");
    return m_value->get<bool>();
}

double JsonView::number() const {
    require(isNumber(), "a number");
    return m_value->get<double>();
}

int64_t JsonView::integer(int64_t min, int64_t max) const {
    constexpr double exactLimit = 0x1p53;
    const double value = number();
    if (value != std::floor(value) || std::abs(value) > exactLimit || value < static_cast<double>(min) ||
        value > static_cast<double>(max))
        fail("expected a whole number from " + std::to_string(min) + " to " + std::to_string(max) + ", found " +
             toText(value));
    return static_cast<int64_t>(value);
}

const std::string& JsonView::string() const {
    require(isString(), "text in quotes");
    return m_value->get_ref<const std::string&>();
}

std::vector<double> JsonView::numbers(size_t count) const {
    if (size() != count)
        fail("expected " + std::to_string(count) + " numbers, found " + std::to_string(size()));
    std::vector<double> result(count);
    for (size_t i = 0; i < count; ++i)
        result[i] = at(i).number();
    return result;
}

glm::dvec2 JsonView::vec2() const {
    return glm::make_vec2(numbers(2).data());
}

glm::dvec3 JsonView::vec3() const {
    return glm::make_vec3(numbers(3).data());
}

glm::dvec4 JsonView::vec4() const {
    return glm::make_vec4(numbers(4).data());
}

bool JsonView::boolean(std::string_view key, bool fallback) const {
    const auto value = find(key);
    return value ? value->boolean() : fallback;
}

double JsonView::number(std::string_view key, double fallback) const {
    const auto value = find(key);
    return value ? value->number() : fallback;
}

std::string JsonView::string(std::string_view key, const std::string& fallback) const {
    const auto value = find(key);
    return value ? value->string() : fallback;
}

void JsonView::setAside(const std::string& key) const {
    m_root->aside.insert(&m_value->at(key));
}

std::map<std::vector<std::string>, std::string> JsonView::allSetAside() const {
    std::map<std::vector<std::string>, std::string> all;
    std::vector<std::string> way;
    if (!m_root->aside.empty())
        visitValues(m_root->json, way, [&](const nlohmann::json& value) {
            if (m_root->aside.contains(&value))
                all[way] = value.dump();
        });
    return all;
}

std::string JsonView::place() const {
    const std::string way = wayTo(m_value, m_root->json, 32).value_or("");
    return way.starts_with('.') ? way.substr(1) : way;
}

void JsonView::fail(const std::string& cause) const {
    throw Error({}, place(), cause);
}

void JsonView::require(bool holds, const char* expected) const {
    if (holds)
        return;
    const char* container = isArray() ? "a list" : "an object";
    fail(std::string("expected ") + expected + ", found " +
         (m_value->is_structured() ? container : m_value->dump(-1, ' ', true).substr(0, 60)));
}

} // namespace sightline
