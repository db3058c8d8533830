#include "core/support/text.h"

#include <array>
#include <charconv>

namespace sightline {

std::string toUtf8(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

std::filesystem::path toPath(std::string_view utf8) {
    return std::u8string(utf8.begin(), utf8.end());
}

std::string extensionOf(const std::filesystem::path& path) {
    return lowerCase(toUtf8(path.extension()));
}

std::string toText(double value) {
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value + 0.0).ptr};
}

std::string inQuotes(std::string_view text) {
    return std::string("\"").append(text).append("\"");
}

std::string lowerCase(std::string_view text) {
    std::string result(text);
    for (char& letter : result)
        if (letter >= 'A' && letter <= 'Z')
            letter += 'a' - 'A';
    return result;
}

} // namespace sightline
