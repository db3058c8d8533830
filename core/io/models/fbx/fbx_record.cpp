#include "core/io/models/fbx/fbx_record.h"

#include "core/io/models/mesh_building.h"
#include "core/io/models/raw_bytes.h"
#include "core/support/text.h"

#include <fast_float/fast_float.h>
#include <zlib.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

namespace sightline {
namespace {

constexpr double fbxNoNumber = std::numeric_limits<double>::quiet_NaN();

/// A cast that is defined for every value: what an integer cannot hold becomes zero.
template <typename To, typename From>
To fbxCast(From value) {
    if constexpr (std::is_integral_v<To> && std::is_floating_point_v<From>)
        return std::abs(value) < 9e18 ? static_cast<To>(static_cast<int64_t>(value)) : 0;
    else
        return static_cast<To>(value);
}

/// Reads the number at the start of `text`, and steps over it.
template <typename T>
std::optional<T> takeFbxNumber(std::string_view& text) {
    const char* const first = text.data() + (text.starts_with('+') ? 1 : 0);
    const char* const end = text.data() + text.size();
    const auto endsWord = [end](const char* at) { return at == end || *at == ',' || *at == ';' || *at <= ' '; };
    if constexpr (std::is_integral_v<T>) {
        int64_t whole = 0;
        if (const auto [stop, error] = std::from_chars(first, end, whole); error == std::errc() && endsWord(stop)) {
            text = {stop, end};
            return static_cast<T>(whole);
        }
    }
    double value = 0;
    auto [stop, error] = fast_float::from_chars(first, end, value);
    if (error == std::errc::invalid_argument)
        return std::nullopt;
    if (stop != end && *stop == '#') // Windows prints NaN and infinity as 1.#IND and 1.#INF.
        for (value = fbxNoNumber; !endsWord(stop);)
            ++stop;
    if (!endsWord(stop))
        return std::nullopt;
    text = {stop, end};
    return fbxCast<T>(value);
}

template <typename T>
void appendFbxList(std::string_view text, std::vector<T>& numbers) {
    while (!text.empty()) {
        if (text.front() == ',' || static_cast<unsigned char>(text.front()) <= ' ')
            text.remove_prefix(1);
        else if (text.front() == ';')
            text.remove_prefix(std::min(text.size(), text.find_first_of("\r\n")));
        else if (const auto number = takeFbxNumber<T>(text))
            numbers.push_back(*number);
        else
            throw Error(inQuotes(text.substr(0, std::min<size_t>(20, text.find_first_of(",\r\n")))) +
                        " is not a number");
    }
}

template <typename Stored>
std::vector<Stored> unpackFbxArray(std::string_view bytes) {
    constexpr size_t tightestPacking = 1032; // Of deflate.
    const size_t count = loadRaw<uint32_t>(bytes.data());
    const bool isPacked = loadRaw<uint32_t>(bytes.data() + 4) != 0;
    const size_t size = count * sizeof(Stored);
    bytes.remove_prefix(12);
    if (size > bytes.size() * (isPacked ? tightestPacking : 1))
        throw cutShort(size, bytes.size());
    auto items = largeVector<Stored>(count);
    auto* const out = reinterpret_cast<Bytef*>(items.data());
    const auto* const in = reinterpret_cast<const Bytef*>(bytes.data());
    uLongf made = size;
    if (!isPacked)
        std::copy_n(in, size, out);
    else if (size > 0 && (uncompress(out, &made, in, bytes.size()) != Z_OK || made != size))
        throw Error("a compressed array is damaged");
    return items;
}

template <typename Stored, typename T>
void appendFbxArray(std::string_view bytes, std::vector<T>& numbers) {
    std::vector<Stored> items = unpackFbxArray<Stored>(bytes);
    if constexpr (std::is_same_v<Stored, T>) {
        if (numbers.empty()) {
            numbers = std::move(items);
            return;
        }
    }
    const size_t start = numbers.size();
    numbers.resize(start + items.size());
    std::ranges::transform(items, numbers.data() + start, fbxCast<T, Stored>);
}

template <typename T>
std::optional<T> fbxScalarOf(const FbxValue& value) {
    std::string_view bytes = value.bytes;
    switch (value.type) {
    case 'B':
    case 'C':
    case 'Z': return static_cast<T>(loadRaw<uint8_t>(bytes.data()));
    case 'Y': return static_cast<T>(loadRaw<int16_t>(bytes.data()));
    case 'I': return static_cast<T>(loadRaw<int32_t>(bytes.data()));
    case 'L': return static_cast<T>(loadRaw<int64_t>(bytes.data()));
    case 'F': return fbxCast<T>(loadRaw<float>(bytes.data()));
    case 'D': return fbxCast<T>(loadRaw<double>(bytes.data()));
    case FbxValue::word: return takeFbxNumber<T>(bytes);
    default: return std::nullopt;
    }
}

} // namespace

double FbxValue::number() const {
    return fbxScalarOf<double>(*this).value_or(fbxNoNumber);
}

int64_t FbxValue::integer() const {
    uint64_t large = 0; // Some programs print ids without a sign.
    if (type == word && std::from_chars(bytes.data(), bytes.data() + bytes.size(), large).ec == std::errc())
        return static_cast<int64_t>(large);
    return fbxScalarOf<int64_t>(*this).value_or(0);
}

std::string_view FbxValue::text() const {
    return type == string || type == word || type == 'R' || type == 'C' ? bytes : std::string_view();
}

size_t FbxValue::count() const {
    if (type == list)
        return std::ranges::count(bytes, ',') + 1;
    return type == 'd' || type == 'f' || type == 'i' || type == 'l' ? loadRaw<uint32_t>(bytes.data()) : 1;
}

template <typename T>
void FbxValue::appendTo(std::vector<T>& numbers) const {
    switch (type) {
    case 'd': return appendFbxArray<double>(bytes, numbers);
    case 'f': return appendFbxArray<float>(bytes, numbers);
    case 'i': return appendFbxArray<int32_t>(bytes, numbers);
    case 'l': return appendFbxArray<int64_t>(bytes, numbers);
    case list:
        if (numbers.empty())
            reserveLarge(numbers, count());
        [[fallthrough]];
    case word: return appendFbxList(bytes, numbers);
    default:
        if (const auto single = fbxScalarOf<T>(*this))
            numbers.push_back(*single);
    }
}

template void FbxValue::appendTo(std::vector<double>&) const;
template void FbxValue::appendTo(std::vector<float>&) const;
template void FbxValue::appendTo(std::vector<int32_t>&) const;
template void FbxValue::appendTo(std::vector<int64_t>&) const;

const FbxRecord& FbxRecord::operator[](std::string_view childName) const {
    static const FbxRecord none;
    const auto found = std::ranges::find(children, childName, &FbxRecord::name);
    return found == children.end() ? none : *found;
}

void checkFbxVersion(int64_t version) {
    if (version < 7000)
        throw Error("is FBX version " + std::to_string(version) +
                    "; Sightline reads 7000 and later. Export it as FBX 2011 or newer");
}

} // namespace sightline
