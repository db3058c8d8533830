#include "core/io/models/mesh_building.h"
#include "core/io/models/model_limits.h"
#include "core/io/models/model_source.h"
#include "core/io/models/raw_bytes.h"
#include "core/io/text_scanner.h"
#include "core/support/parallel.h"
#include "core/support/text.h"

#include <algorithm>
#include <atomic>

// The facets' own normals are often wrong and never needed: triangles without normals are shaded flat.
namespace sightline {
namespace {

constexpr size_t stlHeaderSize = 84;
constexpr size_t stlFacetSize = 50;

/// The size that the file claims, if it is binary.
size_t binaryStlSize(std::string_view bytes) {
    return stlHeaderSize + (bytes.size() < stlHeaderSize ? 0 : stlFacetSize * loadRaw<uint32_t>(bytes.data() + 80));
}

/// A binary file's header may start with "solid" too.
bool isTextStl(std::string_view bytes) {
    std::string storage;
    const std::string_view start = textOfBytes(bytes.substr(0, 512), storage);
    const std::string lower = lowerCase(start);
    return bytes.size() != binaryStlSize(bytes) && start.find('\0') == std::string_view::npos &&
           (lower.find("solid") != std::string::npos || lower.find("facet") != std::string::npos);
}

/// A facet's last two bytes may hold a colour, five bits to a channel. Magics says so in the header, starts with red
/// and clears the top bit; the others start with blue and set it. None if no facet has a colour.
std::vector<glm::u8vec4> readStlColors(std::string_view bytes, size_t facets) {
    const size_t mark = bytes.substr(0, 80).find("COLOR=");
    const bool isMagics = mark <= 70;
    const glm::u8vec4 plain = isMagics ? loadRaw<glm::u8vec4>(bytes.data() + mark + 6) | glm::u8vec4(0, 0, 0, 255)
                                       : linearToColorBytes(clay()->color);
    std::vector<glm::u8vec4> colors(isMagics ? 3 * facets : 0, plain);
    for (size_t facet = 0; facet < facets; ++facet) {
        const int bits = loadRaw<uint16_t>(bytes.data() + stlHeaderSize + (facet + 1) * stlFacetSize - 2);
        if ((bits >= 0x8000) == isMagics)
            continue;
        const glm::ivec3 levels = glm::ivec3(bits) >> (isMagics ? glm::ivec3(0, 5, 10) : glm::ivec3(10, 5, 0)) & 31;
        colors.resize(3 * facets, plain);
        std::fill_n(&colors[3 * facet], 3, glm::u8vec4((levels * 255 + 15) / 31, 255));
    }
    return colors;
}

Geometry readBinaryStl(const ModelSource& source) {
    const size_t size = binaryStlSize(source.bytes);
    if (size > source.bytes.size())
        throw cutShort(size, source.bytes.size());
    const size_t facets = (size - stlHeaderSize) / stlFacetSize;
    const size_t extra = source.bytes.size() - size;
    if (extra > 0 && extra % stlFacetSize == 0)
        throw Error("its header counts " + std::to_string(facets) + " triangles, but it holds " +
                    std::to_string(facets + extra / stlFacetSize));
    if (extra >= stlFacetSize)
        source.warnings.push_back("left out " + std::to_string(extra) + " bytes after the last triangle");
    requireWithin(limits::vertices, 3 * facets);

    Geometry geometry{.positions = largeVector<glm::vec3>(3 * facets)};
    std::atomic<bool> mayHaveColors = source.bytes.substr(0, 80).find("COLOR=") != std::string_view::npos;
    parallelFor(facets, size_t{1} << 16, [&](size_t begin, size_t end) {
        source.progress.report(0.9 * static_cast<double>(begin) / static_cast<double>(facets));
        const char* corners = source.bytes.data() + stlHeaderSize + sizeof(glm::vec3);
        int spareBits = 0;
        for (size_t facet = begin; facet < end; ++facet) {
            std::memcpy(&geometry.positions[3 * facet], corners + facet * stlFacetSize, 3 * sizeof(glm::vec3));
            spareBits |= loadRaw<uint16_t>(corners + facet * stlFacetSize + 3 * sizeof(glm::vec3));
        }
        if (spareBits >= 0x8000)
            mayHaveColors = true;
    });
    if (mayHaveColors)
        geometry.colors = readStlColors(source.bytes, facets);
    const auto isBlank = [&](const glm::u8vec4& color) { // Exporters write these for a part that has no colour.
        return color == geometry.colors[0] && color.r == color.g && color.g == color.b;
    };
    if (std::ranges::all_of(geometry.colors, isBlank))
        geometry.colors = std::vector<glm::u8vec4>();
    return geometry;
}

std::vector<glm::dvec3> readStlFacets(TextScanner text) {
    std::vector<glm::dvec3> corners;
    size_t facetStart = 0;
    bool inFacet = false;
    for (; !text.atEnd(); text.nextLine()) {
        while (!text.atLineEnd()) {
            const std::string lower = lowerCase(text.word());
            const std::string_view word = lower; // Compares faster.
            if (word.starts_with("solid") || word.starts_with("endsolid"))
                break;
            text.refuseNoBreakSpace(word);
            inFacet = word == "facet" || (inFacet && word != "endfacet");
            if (word == "vertex") {
                corners.push_back({text.number(), text.number(), text.number()});
            } else if (word == "endfacet") {
                if (corners.size() != facetStart + 3)
                    text.fail("expected a facet of 3 vertices, found " + std::to_string(corners.size() - facetStart));
                facetStart = corners.size();
            }
        }
    }
    if (inFacet || facetStart != corners.size())
        text.failExpecting("\"endfacet\"");
    return corners;
}

Geometry readTextStl(const ModelSource& source) {
    std::string storage;
    const std::string_view text = textOfBytes(source.bytes, storage);
    const auto pieces = TextScanner(text).pieces("endfacet");
    std::vector<std::vector<glm::dvec3>> corners(pieces.size());
    parallelFor(pieces.size(), 1, [&](size_t i, size_t) {
        source.progress.report(0.9 * static_cast<double>(i) / static_cast<double>(pieces.size()));
        corners[i] = readStlFacets(pieces[i]);
    });
    const size_t tail = std::min<size_t>(text.size(), 4096);
    if (lowerCase(text.substr(text.size() - tail)).find("endsolid") == std::string::npos)
        source.warnings.emplace_back("has no \"endsolid\", so it may be cut short");

    Geometry geometry;
    if (!corners.empty())
        geometry.origin = originAmong(corners[0].size(), [&](size_t i) { return corners[0][i]; });
    for (const auto& piece : corners)
        for (const glm::dvec3& corner : piece)
            geometry.positions.emplace_back(corner - geometry.origin);
    return geometry;
}

} // namespace

Scene parseStl(const ModelSource& source) {
    Scene scene = source.modelOf(isTextStl(source.bytes) ? readTextStl(source) : readBinaryStl(source));
    scene.up = zUp;
    return scene;
}

} // namespace sightline
