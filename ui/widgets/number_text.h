#pragma once

#include <QString>

#include <vector>

namespace sightline {

/// The numbers in what someone typed or pasted: "1,5", "2 m", "1, 2, 3", "vec3(1.0f, 2, 3)", "1920x1080".
/// A comma between digits is a decimal point unless it clearly separates. Empty if anything else is in the text.
std::vector<double> parseTypedNumbers(QString text, const QString& unit = {});

/// At most that many decimals, with no trailing zeros, in every locale.
QString roundedText(double value, int decimals);

} // namespace sightline
