#include "core/io/text_scanner.h"

#include "core/io/files.h"
#include "core/support/error.h"
#include "core/support/text.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>

namespace sightline {

std::string_view textOfBytes(std::string_view bytes, std::string& storage) {
    if (bytes.empty() || static_cast<unsigned char>(bytes[0]) < 0x80)
        return bytes;
    return storage = decodeText(bytes);
}

std::optional<double> numberIn(std::string_view word) {
    double value = 0;
    const char* const end = word.data() + word.size();
    const auto result = fast_float::from_chars(word.data() + (word.starts_with('+') ? 1 : 0), end, value);
    return result.ec == std::errc() && result.ptr == end && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::vector<TextScanner> TextScanner::pieces(std::string_view marker) const {
    constexpr size_t pieceSize = size_t{1} << 20;
    std::vector<TextScanner> pieces;
    for (TextScanner left = *this; !left.atEnd();) {
        pieces.push_back(left);
        left.m_at += std::min(left.rest().size(), left.rest().find(marker, pieceSize));
        do { // A line that a backslash continues stays whole.
            left.m_at = lineBreakFrom(left.m_at);
            left.nextLine();
        } while (!left.atEnd() && std::string_view(left.m_at - 3, 3).find('\\') != std::string_view::npos);
        pieces.back().m_end = left.m_at;
    }
    return pieces;
}

const char* TextScanner::lineBreakFrom(const char* at) const {
    constexpr ptrdiff_t window = 128; // Or a file without LF would be searched to its end for every line.
    while (at != m_end && !isLineBreak(*at)) {
        std::string_view text(at, std::min(window, m_end - at));
        text = text.substr(0, text.find('\n'));
        at += std::min(text.size(), text.find('\r'));
    }
    return at;
}

void TextScanner::nextLine() {
    m_at = afterLineBreak(lineBreakFrom(m_at));
}

void TextScanner::nextStatement() {
    for (bool continued = true; continued;) {
        const std::string_view line(m_at, lineBreakFrom(m_at) - m_at);
        continued = line.ends_with('\\') && line.find('#') == std::string_view::npos;
        m_at = afterLineBreak(m_at + line.size());
    }
}

std::string TextScanner::keyword() {
    const std::string_view text = word();
    refuseNoBreakSpace(text);
    return lowerCase(text);
}

std::string_view TextScanner::restOfLine() {
    skipBlanks();
    std::string_view text(m_at, lineBreakFrom(m_at) - m_at);
    while (!text.empty() && static_cast<unsigned char>(text.back()) <= ' ')
        text.remove_suffix(1);
    return text;
}

std::string TextScanner::takeRawName() {
    std::string text;
    for (bool continued = true; continued;) { // Without a blank before it, a backslash may end a folder's name.
        const std::string_view line = restOfLine();
        continued = line.ends_with(" \\") && continues(&line.back());
        text += line.substr(0, line.size() - (continued ? 1 : 0));
        m_at += line.size() - (continued ? 1 : 0);
    }
    if (text.size() > 2 && text.front() == '"' && text.find('"', 1) == text.size() - 1)
        text = text.substr(1, text.size() - 2);
    return text;
}

std::string TextScanner::name() {
    const std::string text = takeRawName();
    const bool isAscii = std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
    return isAscii ? text : decodeText(text);
}

std::string TextScanner::fileName() {
    return toUtf8(toPath(takeRawName()));
}

double TextScanner::anyNumber() {
    skipBlanks();
    const char* first = m_at;
    take('+');
    double value = 0;
    const auto result = fast_float::from_chars(m_at, m_end, value);
    m_at = result.ptr;
    if (result.ec == std::errc::invalid_argument || !atWordEnd()) {
        const bool comma = take(',');
        m_at = first;
        failExpecting(comma ? "a number with a decimal point and no comma" : "a number");
    }
    return value;
}

double TextScanner::number() {
    TextScanner before = *this;
    const double value = anyNumber();
    if (!std::isfinite(value))
        before.failExpecting("a number");
    return value;
}

std::vector<double> TextScanner::numbers() {
    std::vector<double> values;
    while (!atLineEnd())
        values.push_back(number());
    return values;
}

std::vector<double> TextScanner::numbers(size_t count, std::string_view what) {
    std::vector<double> values = numbers();
    if (values.size() != count)
        fail(std::string(what) + ": " + std::to_string(count) + " expected, " + std::to_string(values.size()) +
             " found");
    return values;
}

int64_t TextScanner::integer(int64_t min, int64_t max) {
    const double value = number();
    if (value != std::floor(value) || value < static_cast<double>(min) || value > static_cast<double>(max))
        fail("expected a whole number from " + std::to_string(min) + " to " + std::to_string(max) + ", found " +
             toText(value));
    return static_cast<int64_t>(value);
}

void TextScanner::refuseNoBreakSpace(std::string_view word) const {
    if (!std::ranges::search(word, std::string_view("\xc2\xa0")).empty())
        fail("has a no-break space where it needs a plain one");
}

void TextScanner::fail(const std::string& cause) const {
    const auto breaks = std::max(std::count(m_start, m_at, '\n'), std::count(m_start, m_at, '\r'));
    throw Error({}, "line " + std::to_string(breaks + 1), cause);
}

void TextScanner::failExpecting(const std::string& expected) {
    const std::string found = decodeText(word().substr(0, 40));
    refuseNoBreakSpace(found);
    if (found.empty() && atEnd())
        fail("expected " + expected + "; the file is cut short");
    fail("expected " + expected + ", found " + (found.empty() ? "the end of the line" : inQuotes(found)));
}

} // namespace sightline
