#pragma once

#include "core/support/error.h"

#include <bit>
#include <cstdint>
#include <cstring>

namespace sightline {

static_assert(std::endian::native == std::endian::little, "Binary model files are read and written as they lie");

/// A value from bytes that need not be aligned.
template <typename T>
T loadRaw(const char* bytes) {
    T value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

template <typename T>
std::string_view rawBytes(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

inline Error cutShort(uint64_t needed, uint64_t found, const std::string& place = {}) {
    return {{},
            place,
            "is cut short, or a count in it is wrong: it needs " + std::to_string(needed) + " bytes and has " +
                std::to_string(found)};
}

} // namespace sightline
