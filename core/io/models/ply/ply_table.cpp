#include "core/io/models/ply/ply_table.h"

#include "core/support/parallel.h"
#include "core/support/text.h"

#include <atomic>
#include <cmath>

namespace sightline {

PlyTable::PlyTable(const PlyElement& element, bool bigEndian, std::string_view& data)
    : m_element(element), m_bigEndian(bigEndian), m_data(data.data()) {
    if (element.count == 0 || element.properties.empty())
        return;
    size_t leastRowSize = 0;
    for (const PlyProperty& property : element.properties)
        leastRowSize += sizeOf(property.lengthType.value_or(property.type));
    if (element.count * leastRowSize > data.size())
        throw cutShort(element.count * leastRowSize, data.size(), "element " + inQuotes(element.name));

    size_t end = walkRow(0, data.size());
    if (element.count <= data.size() / end && allRowsMatchFirst(end)) {
        m_offsets.push_back(m_stride = end);
        end *= element.count;
    } else {
        for (size_t row = 1; row < element.count; ++row)
            end = walkRow(end, data.size());
        m_offsets.push_back(end);
    }
    data.remove_prefix(end);
}

/// Notes where the cells of the row at `offset` lie, and returns where it ends.
size_t PlyTable::walkRow(size_t offset, size_t available) {
    for (const PlyProperty& property : m_element.properties) {
        m_offsets.push_back(offset);
        const bool hasLength = offset + itemOffset(property, 0) <= available;
        offset += itemOffset(property, hasLength ? lengthAt(m_data + offset, property) : 0);
        if (offset > available)
            throw cutShort(offset, available, "element " + inQuotes(m_element.name));
    }
    return offset;
}

bool PlyTable::allRowsMatchFirst(size_t stride) const {
    std::atomic<bool> match = true;
    for (size_t column = 0; column < m_offsets.size(); ++column) {
        const auto lengthType = m_element.properties[column].lengthType;
        const char* first = m_data + m_offsets[column];
        parallelFor(lengthType ? rowCount() : 0, size_t{1} << 18, [&](size_t begin, size_t end) {
            withPlyType(*lengthType, [&]<typename T>(T) {
                for (size_t row = begin; row < end; ++row)
                    if (std::memcmp(first + row * stride, first, sizeof(T)) != 0)
                        return match.store(false);
            });
        });
    }
    return match;
}

std::optional<size_t> PlyTable::column(std::initializer_list<std::string_view> names, bool list) const {
    for (size_t column = 0; column < m_element.properties.size(); ++column) {
        const PlyProperty& property = m_element.properties[column];
        if (property.lengthType.has_value() == list && std::ranges::count(names, property.name) > 0)
            return column;
    }
    return std::nullopt;
}

double PlyTable::numberAt(const char* bytes, PlyType type) const {
    return withPlyType(type, [&]<typename T>(T) { return static_cast<double>(load<T>(bytes)); });
}

size_t PlyTable::lengthAt(const char* bytes, const PlyProperty& property) const {
    const double length = property.lengthType ? numberAt(bytes, *property.lengthType) : 1;
    if (std::isnan(length) || length < 0 || length > UINT32_MAX)
        throw Error({}, "element " + inQuotes(m_element.name), "a list has a length of " + toText(length));
    return static_cast<size_t>(length);
}

/// From the offsets, which were checked: the bytes of a mapped file may have changed since.
size_t PlyTable::length(size_t row, size_t column) const {
    const PlyProperty& property = m_element.properties[column];
    const size_t index = isRegular() ? column : row * m_element.properties.size() + column;
    return (m_offsets[index + 1] - m_offsets[index] - itemOffset(property, 0)) / sizeOf(property.type);
}

double PlyTable::value(size_t row, size_t column, size_t item) const {
    const PlyProperty& property = m_element.properties[column];
    return numberAt(cell(row, column) + itemOffset(property, item), property.type);
}

} // namespace sightline
