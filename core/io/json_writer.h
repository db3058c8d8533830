#pragma once

#include <glm/glm.hpp>
#include <nlohmann/json.hpp>

namespace sightline {

/// For writing: keys stay in the order they are set. Reading goes through JsonView.
using Json = nlohmann::ordered_json;

template <glm::length_t Length, typename T>
Json toJson(const glm::vec<Length, T>& vector) {
    Json list = Json::array();
    for (glm::length_t i = 0; i < Length; ++i)
        list.push_back(vector[i]);
    return list;
}

/// A list of rows.
template <glm::length_t Columns, glm::length_t Rows, typename T>
Json toJson(const glm::mat<Columns, Rows, T>& matrix) {
    Json rows = Json::array();
    for (glm::length_t row = 0; row < Rows; ++row)
        rows.push_back(toJson(glm::transpose(matrix)[row]));
    return rows;
}

/// Text that people can read and diff: one key a line, a list of numbers on one line, and a final newline.
/// Numbers have the fewest digits that read back exactly, and whole ones have no ".0".
std::string formatJson(const Json& json);

/// Whole comments, with their slashes, that formatJson puts at the top of the object.
void addComments(Json& object, const std::vector<std::string>& comments);

} // namespace sightline
