#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sightline {

/// The numbers with `separator` between them, each with the digits that read back exactly.
std::string joinedNumbers(const std::vector<double>& numbers, std::string_view separator = " ");

/// `name` with spaces for its control characters, which neither a line of text nor XML can hold.
std::string onOneLine(std::string name);

} // namespace sightline
