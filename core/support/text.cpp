#include "core/support/text.h"

#include <array>
#include <charconv>

namespace sightline {
namespace {

// A file's name may hold any bytes. In text, each that is not UTF-8 stands as a character for private use, from
// U+10FE80 to U+10FEFF, so that the name survives in a QString or a scene file.
constexpr std::string_view strayBytePrefix = "\xf4\x8f";
constexpr unsigned strayByteBase = 0xb8;

/// The bytes of the UTF-8 character that `text` starts with; zero if there is none.
size_t characterLength(std::string_view text) {
    const auto byte = [&](size_t i) { return i < text.size() ? static_cast<unsigned char>(text[i]) : 0; };
    const int lead = byte(0);
    const size_t length = lead < 0x80 ? 1 : lead < 0xc2 ? 0 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : lead < 0xf5 ? 4 : 0;
    int least = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
    int most = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
    for (size_t i = 1; i < length; ++i, least = 0x80, most = 0xbf)
        if (byte(i) < least || byte(i) > most)
            return 0;
    return length;
}

} // namespace

std::string toUtf8(const std::filesystem::path& path) {
    const std::u8string name = path.generic_u8string();
    std::string text;
    for (std::string_view rest(reinterpret_cast<const char*>(name.data()), name.size()); !rest.empty();) {
        const size_t length = characterLength(rest);
        text += length > 0 ? rest.substr(0, length) : strayBytePrefix;
        if (const unsigned byte = static_cast<unsigned char>(rest[0]); length == 0)
            text += {static_cast<char>(strayByteBase | byte >> 6), static_cast<char>(0x80 | (byte & 0x3f))};
        rest.remove_prefix(length > 0 ? length : 1);
    }
    return text;
}

std::filesystem::path toPath(std::string_view utf8) {
    std::u8string name;
    for (size_t i = 0; i < utf8.size(); ++i) {
        const std::string_view next = utf8.substr(i, 4);
        const bool isStray = next.size() == 4 && next.starts_with(strayBytePrefix) && (next[2] | 1) == '\xbb';
        name += static_cast<char8_t>(isStray ? (next[2] & 3) << 6 | (next[3] & 0x3f) : next[0]);
        i += isStray ? 3 : 0;
    }
    return name;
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
