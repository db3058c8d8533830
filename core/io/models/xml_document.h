#pragma once

#include "core/io/models/model_limits.h"

#include <pugixml.hpp>

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// XML as model formats use it. Namespaces are told by their names alone. Whatever is wrong throws an Error.
namespace sightline {

using XmlNode = pugi::xml_node;

/// Without a prefix such as "m:".
std::string_view localName(std::string_view name);
/// The first child of this local name; null if there is none.
XmlNode xmlChild(XmlNode parent, std::string_view name);
std::vector<XmlNode> xmlChildren(XmlNode parent, std::string_view name);
/// The value of the attribute of this local name, without blanks round it; empty if there is none.
std::string_view xmlAttribute(XmlNode element, std::string_view name);
std::string_view withoutBlanks(std::string_view text);

/// Names the element, and the nearest one above it that has an id.
[[noreturn]] void failAt(XmlNode element, const std::string& cause);

/// `word` comes from `element`. A comma counts as a decimal point, since some exporters follow the user's locale.
/// The spellings of NaN and infinity give NaN.
double xmlNumber(XmlNode element, std::string_view word);
/// A list with blanks between its numbers.
std::vector<double> xmlNumbers(XmlNode element, std::string_view text);
/// From 0 to 2^31 - 1.
uint32_t xmlIndex(XmlNode element, std::string_view word);
std::vector<uint32_t> xmlIndices(XmlNode element, std::string_view text);

/// Parsed XML takes four times the memory of its text. So the children of a long list are left as text, to be parsed a
/// piece at a time, and on many threads.
class XmlDocument {
public:
    /// `lists` names the elements that may be long. `text` must outlive this. `memory` limits the parsed tree.
    XmlDocument(std::string_view text, const Limit& memory, std::span<const std::string_view> lists = {});

    XmlNode root() const { return m_tree.document_element(); }

    /// What `read(parent)` makes of each piece of one of the lists, in order. Calls it in parallel.
    template <typename Read>
    auto readPieces(XmlNode list, const Read& read) const {
        std::vector<decltype(read(list))> results(pieceCount(list));
        visitPieces(list, [&](size_t piece, XmlNode parent) { results[piece] = read(parent); });
        return results;
    }

private:
    struct LongList {
        size_t place; ///< In the text that the tree is made from.
        std::string_view text;
        std::vector<std::string_view> pieces;
    };

    std::string withoutLongLists(std::span<const std::string_view> lists);
    const LongList* longListOf(XmlNode list) const;
    size_t pieceCount(XmlNode list) const;
    void visitPieces(XmlNode list, const std::function<void(size_t, XmlNode)>& visit) const;
    [[noreturn]] void failParsing(size_t place, const pugi::xml_parse_result& result) const;

    std::string_view m_text;
    std::string m_outline; ///< The tree's names and values point into it.
    std::vector<LongList> m_lists;
    pugi::xml_document m_tree;
};

} // namespace sightline
