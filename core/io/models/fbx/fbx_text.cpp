#include "core/io/models/fbx/fbx_record.h"
#include "core/io/models/model_limits.h"
#include "core/support/text.h"

#include <algorithm>
#include <utility>

namespace sightline {
namespace {

/// A record is `Name: value, value { records }`, and an array `Name: *3 { a: 1,2,3 }`. `;` starts a comment.
class TextFbxParser {
public:
    TextFbxParser(std::string_view text, Warnings& warnings) : m_text(text), m_warnings(warnings) {}

    /// Up to a closing brace, which is taken too.
    std::vector<FbxRecord> records(size_t depth) {
        requireWithin(limits::fbxDepth, depth);
        std::vector<FbxRecord> found;
        while (findToken()) {
            if (take('}'))
                return found;
            FbxRecord& record = found.emplace_back();
            record.name = takeName();
            if (record.name.empty())
                fail(depth == 1 && found.size() == 1 ? "is not an FBX file" : "expected a name and a colon");
            readValues(record);
            if (take('{'))
                record.children = records(depth + 1);
            if (depth == 1 && record["FBXVersion"].exists())
                checkFbxVersion(record["FBXVersion"].value().integer());
        }
        if (depth > 1)
            fail("is cut short: a closing brace is missing");
        return found;
    }

private:
    std::string place() const {
        const std::string_view before = m_text.substr(0, m_at);
        return "line " +
               std::to_string(1 + std::max(std::ranges::count(before, '\n'), std::ranges::count(before, '\r')));
    }

    [[noreturn]] void fail(const std::string& cause) const { throw Error({}, place(), cause); }

    /// Steps over blanks, commas and comments. False at the end.
    bool findToken() {
        for (bool inComment = false; m_at < m_text.size(); ++m_at) {
            const char next = m_text[m_at];
            inComment = next == ';' || (inComment && next != '\n' && next != '\r');
            if (!inComment && next != ',' && static_cast<unsigned char>(next) > ' ')
                return true;
        }
        return false;
    }

    bool take(char character) {
        const bool found = findToken() && m_text[m_at] == character;
        m_at += found ? 1 : 0;
        return found;
    }

    std::string_view takeWord() {
        const auto isInWord = [](unsigned char each) {
            return each > ' ' && each != ',' && each != ':' && each != ';' && each != '"' && each != '{' && each != '}';
        };
        const size_t start = m_at;
        while (m_at < m_text.size() && isInWord(m_text[m_at]))
            ++m_at;
        return m_text.substr(start, m_at - start);
    }

    /// Takes nothing unless a word and a colon come next.
    std::string_view takeName() {
        const size_t start = m_at;
        if (const std::string_view word = takeWord(); take(':'))
            return word;
        m_at = start;
        return {};
    }

    void readValues(FbxRecord& record) {
        while (findToken() && m_text[m_at] != '{' && m_text[m_at] != '}') {
            const size_t start = m_at;
            if (take('"')) {
                const size_t end = m_text.find('"', m_at);
                if (end == std::string_view::npos)
                    fail("is cut short: a closing quotation mark is missing");
                record.values.push_back({FbxValue::string, m_text.substr(m_at, end - m_at)});
                m_at = end + 1;
                continue;
            }
            const std::string_view word = takeWord();
            if (take(':')) { // The next record's name.
                m_at = start;
                return;
            }
            if (word.starts_with('*') && take('{')) {
                record.values.push_back(takeList(record.name, FbxValue{FbxValue::word, word.substr(1)}.integer()));
                return;
            }
            record.values.push_back({FbxValue::word, word});
        }
    }

    FbxValue takeList(std::string_view name, int64_t promised) {
        if (findToken())
            takeName();
        const size_t end = m_text.find('}', m_at);
        if (end == std::string_view::npos)
            fail("is cut short: a closing brace is missing");
        const FbxValue list{FbxValue::list, m_text.substr(m_at, end - m_at)};
        // A comma may end the list. More numbers than that are what decimal commas look like.
        if (const auto count = static_cast<int64_t>(list.count());
            count != promised && count - 1 != promised && !std::exchange(m_warned, true))
            m_warnings.push_back(place() + ": " + inQuotes(name) + " promises " + std::to_string(promised) +
                                 " numbers and has " + std::to_string(count) + ", so it may be misread");
        m_at = end + 1;
        return list;
    }

    std::string_view m_text;
    Warnings& m_warnings;
    size_t m_at = 0;
    bool m_warned = false;
};

} // namespace

FbxRecord parseTextFbx(std::string_view text, Warnings& warnings) {
    return {.children = TextFbxParser(text, warnings).records(1)};
}

} // namespace sightline
