#include "core/io/cameras/text_records.h"

#include "core/support/error.h"
#include "core/support/text.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>

namespace sightline {

std::optional<double> numberIn(std::string_view word) {
    if (word.starts_with('+'))
        word.remove_prefix(1);
    double value = 0;
    const char* end = word.data() + word.size();
    const auto result = fast_float::from_chars(word.data(), end, value);
    return result.ec == std::errc() && result.ptr == end && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::string joinedNumbers(const std::vector<double>& numbers, std::string_view separator) {
    std::string text;
    for (const double number : numbers)
        text.append(text.empty() ? "" : separator).append(toText(number));
    return text;
}

std::string onOneLine(std::string name) {
    std::ranges::replace_if(name, [](unsigned char letter) { return letter < ' ' || letter == 0x7f; }, ' ');
    return name;
}

bool TextRecords::nextLine() {
    if (m_text.empty())
        return false;
    const auto end = std::ranges::find_if(m_text, [](char letter) { return letter == '\n' || letter == '\r'; });
    m_line = m_text.substr(0, end - m_text.begin());
    m_text.remove_prefix(m_line.size());
    m_text.remove_prefix(m_text.starts_with("\r\n") ? 2 : std::min<size_t>(1, m_text.size()));
    ++m_lineNumber;
    return true;
}

bool TextRecords::nextRecord() {
    while (nextLine())
        if (!TextRecords(*this).word().empty())
            return true;
    return false;
}

std::string_view TextRecords::word() {
    m_line = rest();
    if (m_line.starts_with('#'))
        return {};
    const std::string_view found = m_line.substr(0, m_line.find_first_of(m_separators));
    m_line.remove_prefix(found.size());
    return found;
}

double TextRecords::numberOf(std::string_view word) const {
    const auto value = numberIn(word);
    if (!value)
        fail(word.empty() ? "the line ends where a number should follow"
                          : "expected a number, found " + inQuotes(word.substr(0, 40)));
    return *value;
}

double TextRecords::number() {
    return numberOf(word());
}

glm::dvec3 TextRecords::vec3() {
    return {number(), number(), number()}; // Braces evaluate in order.
}

int64_t TextRecords::integer(int64_t min, int64_t max) {
    const double value = number();
    if (value != std::floor(value) || value < static_cast<double>(min) || value > static_cast<double>(max))
        fail("expected a whole number from " + std::to_string(min) + " to " + std::to_string(max) + ", found " +
             toText(value));
    return static_cast<int64_t>(value);
}

std::vector<double> TextRecords::numbers() {
    std::vector<double> values;
    for (std::string_view each = word(); !each.empty(); each = word())
        values.push_back(numberOf(each));
    return values;
}

std::vector<double> TextRecords::numbers(size_t count, std::string_view what) {
    std::vector<double> values = numbers();
    if (values.size() != count)
        fail(std::string(what) + ": " + std::to_string(count) + " expected, " + std::to_string(values.size()) +
             " found");
    return values;
}

std::string_view TextRecords::rest() const {
    std::string_view left = m_line;
    while (!left.empty() && separates(left.front()))
        left.remove_prefix(1);
    while (!left.empty() && separates(left.back()))
        left.remove_suffix(1);
    return left;
}

void TextRecords::fail(const std::string& cause) const {
    throw Error({}, "line " + std::to_string(m_lineNumber), cause);
}

} // namespace sightline
