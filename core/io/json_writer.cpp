#include "core/io/json_writer.h"

#include "core/support/text.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace sightline {
namespace {

/// Json::dump takes long to set itself up, so it gets only text that has something to escape or check.
std::string quotedJsonText(const std::string& text) {
    const auto isPlain = [](unsigned char each) { return each >= ' ' && each <= '~' && each != '"' && each != '\\'; };
    return std::ranges::all_of(text, isPlain) ? inQuotes(text)
                                              : Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string scalarText(const Json& json) {
    if (json.is_string())
        return quotedJsonText(json.get_ref<const std::string&>());
    if (json.is_number_unsigned())
        return std::to_string(json.get<uint64_t>());
    if (json.is_number_float()) {
        const double value = json.get<double>();
        if (value == std::floor(value) && std::abs(value) < 1e15)
            return std::to_string(static_cast<int64_t>(value));
        if (std::isfinite(value))
            return toText(value);
    }
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void appendJson(std::string& text, const Json& json, size_t depth) {
    if (!json.is_structured() || json.empty()) {
        text += scalarText(json);
        return;
    }
    const bool oneLine = json.is_array() && std::ranges::all_of(json, &Json::is_number);
    text += json.is_array() ? '[' : '{';
    bool first = true;
    for (auto item = json.begin(); item != json.end(); ++item) {
        if (item->is_discarded()) {
            text.append("\n").append(2 * (depth + 1), ' ').append(item.key());
            continue;
        }
        if (!std::exchange(first, false))
            text += oneLine ? ", " : ",";
        if (!oneLine)
            text.append("\n").append(2 * (depth + 1), ' ');
        if (json.is_object())
            text.append(quotedJsonText(item.key())).append(": ");
        appendJson(text, *item, depth + 1);
    }
    if (!oneLine)
        text.append("\n").append(2 * depth, ' ');
    text += json.is_array() ? ']' : '}';
}

} // namespace

void addComments(Json& object, const std::vector<std::string>& comments) {
    Json commented = Json::object();
    auto& members = commented.get_ref<Json::object_t&>();
    members.reserve(comments.size() + object.size());
    for (const std::string& comment : comments) // A discarded value marks its key as a comment.
        members.emplace_back(comment, Json::value_t::discarded);
    for (auto& [key, value] : object.get_ref<Json::object_t&>())
        members.emplace_back(key, std::move(value));
    object = std::move(commented);
}

std::string formatJson(const Json& json) {
    std::string text;
    appendJson(text, json, 0);
    text += '\n';
    return text;
}

} // namespace sightline
