#include "core/io/text_writing.h"

#include "core/support/text.h"

#include <algorithm>

namespace sightline {

std::string joinedNumbers(const std::vector<double>& numbers, std::string_view separator) {
    std::string text;
    for (const double number : numbers)
        text.append(text.empty() ? "" : separator).append(toText(number));
    return text;
}

std::string onOneLine(std::string name) {
    std::ranges::replace_if(name, [](unsigned char letter) { return letter < ' ' || letter == 0x7f; }, ' ');
    return name;
}

} // namespace sightline
