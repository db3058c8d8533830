#include "core/io/models/text_scanner.h"

#include "core/io/files.h"
#include "core/support/error.h"
#include "core/support/text.h"

#include <fast_float/fast_float.h>

#include <algorithm>

namespace sightline {

std::string_view modelText(std::string_view bytes, std::string& storage) {
    if (bytes.empty() || static_cast<unsigned char>(bytes[0]) < 0x80)
        return bytes;
    return storage = decodeText(bytes);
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

std::string TextScanner::name() {
    skipBlanks();
    std::string_view text(m_at, lineBreakFrom(m_at) - m_at);
    m_at += text.size();
    while (!text.empty() && static_cast<unsigned char>(text.back()) <= ' ')
        text.remove_suffix(1);
    if (text.size() > 2 && text.front() == '"' && text.find('"', 1) == text.size() - 1)
        text = text.substr(1, text.size() - 2);
    const bool isAscii = std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
    return isAscii ? std::string(text) : decodeText(text);
}

double TextScanner::number() {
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

bool TextScanner::atNumber() {
    TextScanner ahead = *this;
    const std::string_view text = ahead.word();
    double value = 0;
    return !text.empty() && fast_float::from_chars(text.data(), ahead.m_at, value).ptr == ahead.m_at;
}

void TextScanner::fail(const std::string& cause) const {
    const auto breaks = std::max(std::count(m_start, m_at, '\n'), std::count(m_start, m_at, '\r'));
    throw Error({}, "line " + std::to_string(breaks + 1), cause);
}

void TextScanner::failExpecting(const std::string& expected) {
    const std::string found = decodeText(word().substr(0, 40));
    if (found.find("\xc2\xa0") != std::string::npos)
        fail("has a no-break space where it needs a plain one");
    if (found.empty() && atEnd())
        fail("expected " + expected + "; the file is cut short");
    fail("expected " + expected + ", found " + (found.empty() ? "the end of the line" : inQuotes(found)));
}

} // namespace sightline
