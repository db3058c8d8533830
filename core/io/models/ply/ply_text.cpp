#include "core/io/models/ply/ply_text.h"

#include "core/io/files.h"
#include "core/support/parallel.h"
#include "core/support/text.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace sightline {
namespace {

double appendPlyValue(TextScanner& text, PlyType type, std::string& bytes) {
    const double number = text.anyNumber();
    withPlyType(type, [&]<typename T>(T) {
        using Range = std::numeric_limits<T>;
        if (Range::is_integer && (number < Range::lowest() || number > Range::max() || number != std::floor(number)))
            text.fail(toText(number) + " does not fit the type that the header gives");
        const auto value = static_cast<T>(number);
        bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    });
    return number;
}

void appendPlyRow(TextScanner& text, const PlyElement& element, std::string& bytes) {
    for (const PlyProperty& property : element.properties) {
        const double length = property.lengthType ? appendPlyValue(text, *property.lengthType, bytes) : 1;
        for (size_t i = 0; static_cast<double>(i) < length; ++i)
            appendPlyValue(text, property.type, bytes);
    }
    if (!text.atLineEnd())
        text.fail("has more values than a " + inQuotes(element.name) + " takes; a count in the header may be wrong");
}

size_t countPlyRows(TextScanner text) {
    size_t rows = 0;
    for (; text.findWord(); text.nextLine())
        ++rows;
    return rows;
}

Error wrongPlyRowCount(const PlyHeader& header, size_t expected, size_t found) {
    std::string counts;
    for (const PlyElement& element : header.elements)
        counts += (counts.empty() ? "" : ", ") + element.name + " " + std::to_string(element.count);
    return Error("its header counts " + std::to_string(expected) + " rows, but it holds " + std::to_string(found) +
                 (found < expected ? ": it is cut short" : ": a row runs over several lines") +
                 ", or a count is wrong (" + decodeText(counts) + ")");
}

} // namespace

std::string plyTextToBinary(const TextScanner& text, PlyHeader& header, const ModelSource& source) {
    std::vector<size_t> elementEnds;
    size_t expected = 0;
    for (PlyElement& element : header.elements) {
        elementEnds.push_back(expected += element.properties.empty() ? 0 : element.count);
        for (PlyProperty& property : element.properties)
            property.type = property.type == PlyType::Float ? PlyType::Double : property.type;
    }

    const auto pieces = text.pieces();
    std::vector<size_t> firstRows(pieces.size() + 1);
    parallelFor(pieces.size(), 1, [&](size_t i, size_t) { firstRows[i + 1] = countPlyRows(pieces[i]); });
    std::partial_sum(firstRows.begin(), firstRows.end(), firstRows.begin());
    if (firstRows.back() != expected)
        throw wrongPlyRowCount(header, expected, firstRows.back());

    std::vector<std::string> parts(pieces.size());
    parallelFor(pieces.size(), 1, [&](size_t i, size_t) {
        source.progress.report(0.7 * static_cast<double>(i) / static_cast<double>(pieces.size()));
        size_t row = firstRows[i];
        for (TextScanner piece = pieces[i]; row < firstRows[i + 1] && piece.findWord(); piece.nextLine()) {
            const size_t element = std::ranges::upper_bound(elementEnds, row++) - elementEnds.begin();
            appendPlyRow(piece, header.elements[element], parts[i]);
        }
    });
    std::string bytes;
    for (std::string& part : parts)
        bytes += std::exchange(part, {});
    return bytes;
}

} // namespace sightline
