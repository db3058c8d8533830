#include "core/io/models/fbx/fbx_record.h"
#include "core/io/models/model_limits.h"
#include "core/io/models/raw_bytes.h"

namespace sightline {
namespace {

/// Takes one value from the start of `bytes`. None for a type that is unknown, and so of unknown size.
FbxValue takeBinaryFbxValue(std::string_view& bytes) {
    const char type = bytes.front();
    bytes.remove_prefix(1);
    const auto take = [&](uint64_t size) {
        if (size > bytes.size())
            throw cutShort(size, bytes.size());
        const std::string_view taken = bytes.substr(0, size);
        bytes.remove_prefix(size);
        return taken;
    };
    switch (type) {
    case 'B':
    case 'C':
    case 'Z': return {type, take(1)};
    case 'Y': return {type, take(2)};
    case 'I':
    case 'F': return {type, take(4)};
    case 'L':
    case 'D': return {type, take(8)};
    case 'S':
    case 'R': return {type, take(loadRaw<uint32_t>(take(4).data()))};
    case 'b':
    case 'c':
    case 'i':
    case 'f':
    case 'l':
    case 'd': {
        const std::string_view header = take(12);
        return {type, {header.data(), header.size() + take(loadRaw<uint32_t>(header.data() + 8)).size()}};
    }
    default: bytes = {}; return {};
    }
}

/// A record starts with where it ends, its count of values, their size in bytes, and the length of its name.
class BinaryFbxParser {
public:
    BinaryFbxParser(std::string_view bytes, uint32_t version) : m_bytes(bytes), m_width(version < 7500 ? 4 : 8) {}

    /// Those in [at, end), up to a record of zeros.
    std::vector<FbxRecord> records(uint64_t at, uint64_t end, size_t depth) const {
        requireWithin(limits::fbxDepth, depth);
        std::vector<FbxRecord> found;
        const size_t headerSize = 3 * m_width + 1;
        while (end - at >= headerSize && wordAt(at) != 0) {
            const uint64_t recordEnd = wordAt(at);
            const uint64_t valuesSize = wordAt(at + 2 * m_width);
            const uint64_t valuesStart = at + headerSize + loadRaw<uint8_t>(&m_bytes[at + 3 * m_width]);
            if (recordEnd > end)
                throw cutShort(recordEnd, end, "byte " + std::to_string(at));
            if (valuesStart > recordEnd || valuesSize > recordEnd - valuesStart)
                throw Error({}, "byte " + std::to_string(at), "is damaged: a record ends before its values do");
            FbxRecord& record = found.emplace_back();
            record.name = m_bytes.substr(at + headerSize, valuesStart - at - headerSize);
            const uint64_t count = std::min(wordAt(at + m_width), valuesSize / 2);
            record.values.reserve(count);
            for (auto left = m_bytes.substr(valuesStart, valuesSize); !left.empty() && record.values.size() < count;)
                record.values.push_back(takeBinaryFbxValue(left));
            record.children = records(valuesStart + valuesSize, recordEnd, depth + 1);
            at = recordEnd;
        }
        return found;
    }

private:
    uint64_t wordAt(uint64_t at) const {
        return m_width == 4 ? loadRaw<uint32_t>(&m_bytes[at]) : loadRaw<uint64_t>(&m_bytes[at]);
    }

    std::string_view m_bytes;
    size_t m_width;
};

} // namespace

bool isBinaryFbx(std::string_view bytes) {
    return bytes.starts_with("Kaydara FBX Binary");
}

FbxRecord parseBinaryFbx(std::string_view bytes) {
    constexpr size_t headerSize = 27; // It ends with the byte order and the version.
    if (bytes.size() < headerSize)
        throw cutShort(headerSize, bytes.size());
    if (bytes[headerSize - 5] == 1)
        throw Error("is FBX with big-endian numbers; export it again on a present-day computer");
    const auto version = loadRaw<uint32_t>(&bytes[headerSize - 4]);
    checkFbxVersion(version);
    return {.children = BinaryFbxParser(bytes, version).records(headerSize, bytes.size(), 1)};
}

} // namespace sightline
