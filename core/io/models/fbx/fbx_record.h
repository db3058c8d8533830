#pragma once

#include "core/support/error.h"

#include <cstdint>
#include <string_view>
#include <vector>

// Binary or text, an FBX file is a tree of records, each a name, some values and further records. Values stay in the
// file's bytes until they are asked for, so what is not used is never unpacked.
namespace sightline {

struct FbxValue {
    /// A number or a bare word in a text file.
    static constexpr char word = 'w';
    /// Numbers with commas between them, in a text file.
    static constexpr char list = ',';
    static constexpr char string = 'S';

    char type = 0;          ///< One of the above, or a binary file's code. Zero for a value that is not there.
    std::string_view bytes; ///< A binary array's start with its count, its encoding and its size.

    /// NaN if it is none.
    double number() const;
    /// Exact for all 64 bits; zero if it is none.
    int64_t integer() const;
    /// Empty for a binary number or array.
    std::string_view text() const;

    /// How many numbers it holds.
    size_t count() const;
    /// Appends them. Throws Error. T is double, float, int32_t or int64_t.
    template <typename T>
    void appendTo(std::vector<T>& numbers) const;
};

struct FbxRecord {
    std::string_view name;
    std::vector<FbxValue> values;
    std::vector<FbxRecord> children;

    /// The first child of that name; an empty record if there is none.
    const FbxRecord& operator[](std::string_view childName) const;
    FbxValue value(size_t index = 0) const { return index < values.size() ? values[index] : FbxValue(); }
    bool exists() const { return !name.empty(); }
};

/// Throws Error unless it is 7000 or later.
void checkFbxVersion(int64_t version);

bool isBinaryFbx(std::string_view bytes);

// Each returns a nameless record that holds the file's own, or throws Error.
FbxRecord parseBinaryFbx(std::string_view bytes);
FbxRecord parseTextFbx(std::string_view text, Warnings& warnings);

} // namespace sightline
