#include "core/io/models/xml_document.h"

#include "core/io/files.h"
#include "core/io/text_scanner.h"
#include "core/support/parallel.h"
#include "core/support/text.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace sightline {
namespace {

constexpr size_t xmlPieceSize = size_t{1} << 17;
constexpr size_t nowhereInXml = std::string_view::npos;

bool isXmlBlank(char character) {
    return static_cast<unsigned char>(character) <= ' ';
}

template <typename Convert>
auto convertXmlWords(XmlNode element, std::string_view text, const Convert& convert) {
    std::vector<decltype(convert(element, text))> values;
    for (auto at = text.begin(); (at = std::find_if_not(at, text.end(), isXmlBlank)) != text.end();) {
        const auto end = std::find_if(at, text.end(), isXmlBlank);
        values.push_back(convert(element, {at, end}));
        at = end;
    }
    return values;
}

[[noreturn]] void failExpectingAt(XmlNode element, const std::string& expected, std::string_view found) {
    failAt(element, "expected " + expected + ", found " + inQuotes(decodeText(found.substr(0, 40))));
}

/// Cuts a run of elements without children before start tags. Nothing if it cannot be cut safely.
std::vector<std::string_view> piecesOfXmlList(std::string_view text) {
    std::vector<std::string_view> pieces;
    if (text.size() < xmlPieceSize || text.find('!') != nowhereInXml || text.find('?') != nowhereInXml)
        return pieces;
    while (!text.empty()) {
        size_t end = text.find('<', xmlPieceSize);
        if (end != nowhereInXml && text.substr(end).starts_with("</"))
            end = text.find('<', end + 1);
        if (text.substr(0, end).size() > 8 * xmlPieceSize) // Its tree would escape the limit on memory.
            return {};
        text.remove_prefix(pieces.emplace_back(text.substr(0, end)).size());
    }
    return pieces;
}

} // namespace

std::string_view localName(std::string_view name) {
    return name.substr(name.find(':') + 1);
}

XmlNode xmlChild(XmlNode parent, std::string_view name) {
    return parent.find_child([&](XmlNode child) { return localName(child.name()) == name; });
}

std::vector<XmlNode> xmlChildren(XmlNode parent, std::string_view name) {
    std::vector<XmlNode> children;
    for (const XmlNode child : parent)
        if (localName(child.name()) == name)
            children.push_back(child);
    return children;
}

std::string_view xmlAttribute(XmlNode element, std::string_view name) {
    return withoutBlanks(
        element.find_attribute([&](pugi::xml_attribute each) { return localName(each.name()) == name; }).value());
}

std::string_view withoutBlanks(std::string_view text) {
    while (!text.empty() && isXmlBlank(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && isXmlBlank(text.back()))
        text.remove_suffix(1);
    return text;
}

void failAt(XmlNode element, const std::string& cause) {
    XmlNode named = element;
    while (named && !named.attribute("id"))
        named = named.parent();
    std::string place = named ? named.name() + (' ' + inQuotes(xmlAttribute(named, "id"))) : "";
    if (named != element)
        place += (named ? ", <" : "<") + std::string(element.name()) + '>';
    throw Error({}, decodeText(place), cause);
}

double xmlNumber(XmlNode element, std::string_view word) {
    if (const auto number = numberIn(word))
        return *number;
    std::string plain = lowerCase(withoutBlanks(word));
    std::ranges::replace(plain, ',', '.');
    if (const auto number = numberIn(plain))
        return *number;
    if (plain.find("1.#") == nowhereInXml && plain.find("nan") == nowhereInXml && plain.find("inf") == nowhereInXml)
        failExpectingAt(element, "a number", word);
    return NAN;
}

std::vector<double> xmlNumbers(XmlNode element, std::string_view text) {
    return convertXmlWords(element, text, xmlNumber);
}

uint32_t xmlIndex(XmlNode element, std::string_view word) {
    int32_t index = 0;
    word = withoutBlanks(word);
    const auto [end, failure] = std::from_chars(word.data(), word.data() + word.size(), index);
    if (failure != std::errc() || end != word.data() + word.size() || index < 0)
        failExpectingAt(element, "a whole number from 0 to 2147483647", word);
    return index;
}

std::vector<uint32_t> xmlIndices(XmlNode element, std::string_view text) {
    return convertXmlWords(element, text, [](XmlNode owner, std::string_view word) {
        return word == "-1" ? UINT32_MAX : xmlIndex(owner, word); // Some exporters' "none".
    });
}

XmlDocument::XmlDocument(std::string_view text, const Limit& memory, std::span<const std::string_view> lists)
    : m_text(text) {
    m_outline = withoutLongLists(lists);
    constexpr uint64_t bytesOfNode = 64; // An attribute takes a little less.
    requireWithin(memory, bytesOfNode * (std::ranges::count(m_outline, '<') + std::ranges::count(m_outline, '=')));
    const auto encoding = m_lists.empty() ? pugi::encoding_auto : pugi::encoding_utf8; // Converting would move them.
    if (const auto result =
            m_tree.load_buffer_inplace(m_outline.data(), m_outline.size(), pugi::parse_default, encoding);
        !result) {
        size_t place = result.offset;
        for (const LongList& list : m_lists)
            place += list.place <= static_cast<size_t>(result.offset) ? list.text.size() : 0;
        failParsing(place, result);
    }
}

std::string XmlDocument::withoutLongLists(std::span<const std::string_view> lists) {
    std::string outline;
    size_t copied = 0;
    for (size_t at = 0; !lists.empty() && (at = m_text.find('<', at)) != nowhereInXml; ++at) {
        const std::string_view tag = m_text.substr(at + 1, 32);
        const auto name = std::ranges::find(lists, tag.substr(0, tag.find('>')));
        if (name == lists.end())
            continue;
        const size_t start = at + name->size() + 2;
        if (at = m_text.find("</" + std::string(*name), start); at == nowhereInXml)
            break;
        const std::string_view content = m_text.substr(start, at - start);
        if (auto pieces = piecesOfXmlList(content); !pieces.empty()) {
            outline += m_text.substr(copied, start - copied);
            m_lists.push_back({outline.size(), content, std::move(pieces)});
            copied = at;
        }
    }
    return std::move(outline += m_text.substr(copied));
}

const XmlDocument::LongList* XmlDocument::longListOf(XmlNode list) const {
    const size_t content = list.offset_debug() + std::string_view(list.name()).size() + 1;
    const auto found = std::ranges::lower_bound(m_lists, content, {}, &LongList::place);
    return list && found != m_lists.end() && found->place == content ? &*found : nullptr;
}

size_t XmlDocument::pieceCount(XmlNode list) const {
    const LongList* found = longListOf(list);
    return found ? found->pieces.size() : 1;
}

void XmlDocument::visitPieces(XmlNode list, const std::function<void(size_t, XmlNode)>& visit) const {
    const LongList* found = longListOf(list);
    if (!found)
        return visit(0, list);
    parallelFor(found->pieces.size(), 1, [&](size_t i, size_t) {
        const std::string_view piece = found->pieces[i];
        pugi::xml_document tree;
        const auto result = tree.load_buffer(piece.data(), piece.size(), pugi::parse_escapes | pugi::parse_fragment,
                                             pugi::encoding_utf8);
        if (!result)
            failParsing(piece.data() - m_text.data() + result.offset, result);
        visit(i, tree);
    });
}

void XmlDocument::failParsing(size_t place, const pugi::xml_parse_result& result) const {
    if (result.status == pugi::status_no_document_element)
        throw Error("is not XML");
    const bool atEnd = place + 1 >= m_text.size();
    throw Error({}, "line " + std::to_string(std::ranges::count(m_text.substr(0, place), '\n') + 1),
                atEnd ? "the XML is cut short" : "the XML is damaged (" + lowerCase(result.description()) + ")");
}

} // namespace sightline
