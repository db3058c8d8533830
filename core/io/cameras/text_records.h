#pragma once

#include <glm/glm.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sightline {

/// The whole of `word` as a finite number.
std::optional<double> numberIn(std::string_view word);

/// The numbers with `separator` between them, each with the digits that read back exactly.
std::string joinedNumbers(const std::vector<double>& numbers, std::string_view separator = " ");

/// `name` with spaces for its control characters, which neither a line of text nor XML can hold.
std::string onOneLine(std::string name);

/// Reads a text of one record a line, word by word. Lines end in any way, and "#" starts a comment.
/// What is wrong throws an Error with the line.
class TextRecords {
public:
    explicit TextRecords(std::string_view text, std::string_view separators = " \t")
        : m_text(text), m_separators(separators) {}

    /// Moves to the next line, whatever it holds. False at the end.
    bool nextLine();
    /// Moves to the next line that is neither blank nor a comment.
    bool nextRecord();

    /// Empty at the end of the line and at a comment.
    std::string_view word();
    double number();
    glm::dvec3 vec3();
    int64_t integer(int64_t min, int64_t max);
    /// All that is left on the line.
    std::vector<double> numbers();
    /// All that is left, which must be `count` numbers. `what` names them in the error.
    std::vector<double> numbers(size_t count, std::string_view what);
    /// What is left of the line, trimmed.
    std::string_view rest() const;
    void skip(size_t characters) { m_line = rest().substr(characters); }

    [[noreturn]] void fail(const std::string& cause) const;

private:
    bool separates(char letter) const { return m_separators.find(letter) != std::string_view::npos; }
    double numberOf(std::string_view word) const;

    std::string_view m_text;
    std::string_view m_separators;
    std::string_view m_line;
    size_t m_lineNumber = 0;
};

} // namespace sightline
