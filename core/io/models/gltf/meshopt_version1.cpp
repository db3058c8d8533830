#include "core/io/models/gltf/meshopt_version1.h"

#include "core/io/models/raw_bytes.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

// Elements come in blocks. A block holds each byte of the element in turn, as differences from the element before,
// packed in groups of 16 with as few bits as each group needs.
namespace sightline {
namespace {

constexpr size_t meshoptGroupSize = 16;
constexpr size_t meshoptBlockSize = 256;

using MeshoptDeltas = std::array<uint8_t, meshoptBlockSize>;

/// Gives zeros past its end.
class MeshoptStream {
public:
    explicit MeshoptStream(std::string_view bytes) : m_bytes(bytes) {}

    uint8_t at(size_t place) const { return place < m_bytes.size() ? m_bytes[place] : 0; }
    /// Returns where the bytes start.
    size_t take(size_t count) { return (m_at += count) - count; }
    bool endsHere() const { return m_at == m_bytes.size(); }
    /// One of the two-bit numbers that are packed from `start` on.
    int pairAt(size_t start, size_t index) const { return at(start + index / 4) >> index % 4 * 2 & 3; }

    void readDeltas(int control, size_t count, MeshoptDeltas& deltas) {
        deltas.fill(0);
        if (control == 3)
            for (size_t i = 0; i < count; ++i)
                deltas[i] = at(take(1));
        if (control > 1)
            return;
        const size_t groups = (count + meshoptGroupSize - 1) / meshoptGroupSize;
        const size_t header = take((groups + 3) / 4);
        for (size_t group = 0; group < groups; ++group)
            if (const size_t bits = size_t{1} << (control + pairAt(header, group)) >> 1; bits > 0)
                readGroup(bits, &deltas[group * meshoptGroupSize]);
    }

private:
    /// A value with all its bits set stands for a whole byte that follows the group.
    void readGroup(size_t bits, uint8_t* deltas) {
        const size_t start = take(bits * meshoptGroupSize / 8);
        const int allSet = (1 << bits) - 1;
        for (size_t i = 0; i < meshoptGroupSize; ++i) {
            const size_t shift = bits == 1 ? i % 8 : 8 - bits - i * bits % 8;
            const int value = at(start + i * bits / 8) >> shift & allSet;
            deltas[i] = value == allSet && bits < 8 ? at(take(1)) : value;
        }
    }

    std::string_view m_bytes;
    size_t m_at = 0;
};

/// Adds signed differences, whose sign is their lowest bit, to each `Lane` of a word.
template <typename Lane>
uint32_t withLanesMoved(uint32_t word, uint32_t deltas) {
    uint32_t moved = 0;
    for (size_t shift = 0; shift < 32; shift += 8 * sizeof(Lane)) {
        const auto delta = static_cast<Lane>(deltas >> shift);
        moved |= uint32_t{static_cast<Lane>((word >> shift) + (delta >> 1 ^ -(delta & 1)))} << shift;
    }
    return moved;
}

template <typename Unsigned>
void colorsFromYCoCg(std::string& elements) {
    using Element = std::array<Unsigned, 4>;
    for (size_t at = 0; at < elements.size(); at += sizeof(Element)) {
        auto element = loadRaw<Element>(&elements[at]);
        const int greatest = (1 << std::bit_width(element[3] | 1U)) - 1; // Alpha's top bit tells the precision.
        const int luma = element[0];
        const auto signedOf = [](int bits) { return bits - 2 * (bits & 1 << (8 * sizeof(Unsigned) - 1)); };
        const int orange = signedOf(element[1]);
        const int green = signedOf(element[2]);
        const int alpha = (element[3] << 1 & greatest) | (element[3] & 1);
        std::ranges::transform(std::array{luma + orange - green, luma + green, luma - orange - green, alpha},
                               element.begin(), [&](int level) {
                                   const double share = std::clamp(level, 0, greatest) / static_cast<double>(greatest);
                                   return static_cast<Unsigned>(
                                       std::lround(share * std::numeric_limits<Unsigned>::max()));
                               });
        std::memcpy(&elements[at], &element, sizeof element);
    }
}

} // namespace

bool decodeMeshoptVersion1(std::string& elements, size_t stride, std::string_view compressed) {
    const size_t words = stride / 4;
    const size_t paddedTail = std::max<size_t>(stride + words, 24);
    if (compressed.size() <= paddedTail)
        return false;
    std::string previous(compressed.substr(compressed.size() - stride - words, stride));
    const std::string modes(compressed.substr(compressed.size() - words));
    MeshoptStream stream(compressed.substr(1, compressed.size() - 1 - paddedTail));

    const size_t count = elements.size() / stride;
    const size_t blockSize = std::min(8192 / stride / meshoptGroupSize * meshoptGroupSize, meshoptBlockSize);
    std::array<MeshoptDeltas, 4> planes{};
    for (size_t first = 0; first < count; first += blockSize) {
        const size_t size = std::min(blockSize, count - first);
        const size_t controls = stream.take(words);
        for (size_t column = 0; column < words; ++column) {
            for (size_t byte = 0; byte < 4; ++byte)
                stream.readDeltas(stream.pairAt(controls + column, byte), size, planes[byte]);
            const int mode = static_cast<uint8_t>(modes[column]);
            if (mode > 1 && mode % 16 != 2)
                return false;
            auto word = loadRaw<uint32_t>(&previous[4 * column]);
            for (size_t i = 0; i < size; ++i) {
                const auto deltas =
                    std::bit_cast<uint32_t>(std::array{planes[0][i], planes[1][i], planes[2][i], planes[3][i]});
                word = mode == 0   ? withLanesMoved<uint8_t>(word, deltas)
                       : mode == 1 ? withLanesMoved<uint16_t>(word, deltas)
                                   : word ^ std::rotr(deltas, mode / 16);
                std::memcpy(&elements[(first + i) * stride + 4 * column], &word, sizeof word);
            }
            std::memcpy(&previous[4 * column], &word, sizeof word);
        }
    }
    return stream.endsHere();
}

void undoMeshoptColorFilter(std::string& elements, size_t stride) {
    (stride == 4 ? colorsFromYCoCg<uint8_t> : colorsFromYCoCg<uint16_t>)(elements);
}

} // namespace sightline
