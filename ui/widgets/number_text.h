#pragma once

#include <QString>

#include <optional>
#include <string_view>
#include <vector>

namespace sightline {

/// The numbers in what someone typed or pasted: "1,5", "2 m", "1, 2, 3", "vec3(1.0f, 2, 3)", "1920x1080".
/// A comma between digits is a decimal point unless it clearly separates. Empty if anything else is in the text.
std::vector<double> parseTypedNumbers(QString text, const QString& unit = {});

/// At most that many decimals, with no trailing zeros, in every locale.
QString roundedText(double value, int decimals);

/// Another way to show and type a number than in decimals.
struct Notation {
    QString (*text)(double value);
    /// What the text leaves out, such as the year, comes from `current`.
    std::optional<double> (*parse)(const QString& text, double current);
    const char* expected; ///< What to say of a text that is none.
};

/// A field with one of these units has a notation.
inline constexpr const char* clockUnit = "h:mm"; ///< Hours since midnight.
inline constexpr const char* dateUnit = "date";  ///< A Julian day.

/// Null for any other unit.
const Notation* notationOf(std::string_view unit);

} // namespace sightline
