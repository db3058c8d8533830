#include "core/io/models/obj/obj_text.h"

#include "core/io/files.h"
#include "core/io/models/mesh_building.h"
#include "core/io/models/model_limits.h"
#include "core/io/text_scanner.h"
#include "core/support/parallel.h"
#include "core/support/text.h"

#include <algorithm>
#include <mutex>

// Pieces of the text are read in parallel, in three rounds: counting vertices tells each piece where its own go and
// what a negative index means; then come the vertices; then the faces, which need them to cut polygons.
namespace sightline {
namespace {

/// Of positions, texture coordinates and normals, in the order of a corner's indices.
using ObjCounts = glm::vec<3, int64_t>;

/// Which of ObjCounts a line adds to; -1 for none.
int objArrayOf(std::string_view keyword) {
    return keyword == "v" ? 0 : keyword == "vt" ? 1 : keyword == "vn" ? 2 : -1;
}

struct ObjPiece {
    TextScanner text;
    ObjCounts before{0};
    ObjCounts own{0};
    size_t otherLines = 0;
    std::vector<ObjRun> runs;
    std::vector<std::string> libraries;
    Warnings warnings;
};

void countObjLines(ObjPiece& piece) {
    for (TextScanner text = piece.text; !text.atEnd(); text.nextLine()) {
        const std::string_view keyword = text.word();
        if (const int array = objArrayOf(keyword); array >= 0)
            ++piece.own[array];
        else if (!keyword.empty())
            ++piece.otherLines;
    }
}

/// The numbers after a position: none, a weight, or a colour that a fourth number may follow.
std::optional<glm::vec3> readObjColor(TextScanner& text) {
    glm::vec3 color(0);
    int count = 0;
    for (; count < 3 && !text.atLineEnd(); ++count)
        color[count] = static_cast<float>(text.anyNumber());
    return count == 3 ? std::optional(glm::max(color, 0.0F)) : std::nullopt;
}

void readObjVertices(const ObjPiece& piece, ObjText& obj, std::once_flag& firstColor) {
    ObjCounts next = piece.before;
    const ObjCounts end = piece.before + piece.own;
    for (TextScanner text = piece.text; next != end && !text.atEnd(); text.nextLine()) {
        const int array = objArrayOf(text.word());
        if (array >= 0 && next[array] == end[array]) // The file has changed since it was counted.
            return;
        if (array == 0) {
            const glm::dvec3& position =
                obj.positions[next[0]] = {text.anyNumber(), text.anyNumber(), text.anyNumber()};
            if (!std::isfinite(position.x + position.y + position.z))
                text.fail("a position is NaN or infinite");
            if (const auto color = readObjColor(text)) {
                std::call_once(firstColor, [&] { obj.colors.assign(obj.positions.size(), glm::vec3(-1)); });
                obj.colors[next[0]] = *color;
            }
        } else if (array == 1) {
            obj.uvs[next[1]] = glm::dvec2{text.anyNumber(), 1 - (text.atLineEnd() ? 0 : text.anyNumber())};
        } else if (array == 2) {
            obj.normals[next[2]] = glm::dvec3{text.anyNumber(), text.anyNumber(), text.anyNumber()};
        }
        if (array >= 0)
            ++next[array];
    }
}

class ObjElementReader {
public:
    ObjElementReader(ObjPiece& piece, const ObjText& obj, const Progress& progress)
        : m_piece(piece), m_progress(progress), m_positions(obj.positions), m_text(piece.text), m_seen(piece.before),
          m_total(obj.positions.size(), obj.uvs.size(), obj.normals.size()) {}

    void read() {
        m_piece.runs.emplace_back();
        for (; m_piece.otherLines > 0 && !m_text.atEnd(); m_text.nextStatement()) {
            const std::string_view keyword = m_text.word();
            if (keyword == "f")
                readFace();
            else if (const int array = objArrayOf(keyword); array >= 0)
                ++m_seen[array];
            else if (keyword == "l" || keyword == "p")
                readChain(keyword == "l" ? GeometryKind::Lines : GeometryKind::Points);
            else if (keyword == "o" || keyword == "g")
                nameObject(keyword == "o");
            else if (keyword == "usemtl")
                freshRun().material = m_text.name();
            else if (keyword == "mtllib")
                m_piece.libraries.push_back(m_text.fileName());
            else if (keyword == "s")
                readSmoothingGroup();
            else if (!keyword.empty())
                warnOfUnknown(keyword);
        }
    }

private:
    using Corner = std::array<uint32_t, 3>;

    void warn(std::string warning) {
        if (m_piece.warnings.size() < 4 && std::ranges::count(m_piece.warnings, warning) == 0)
            m_piece.warnings.push_back(std::move(warning));
    }

    void warnOfUnknown(std::string_view keyword) {
        m_text.refuseNoBreakSpace(keyword); // A vertex left out would shift all later indices.
        warn("left out lines that start with " + inQuotes(decodeText(keyword.substr(0, 20))));
    }

    ObjRun& freshRun() {
        return m_piece.runs.back().corners[0].empty() ? m_piece.runs.back() : m_piece.runs.emplace_back();
    }

    /// An object's name wins over that of a group that follows at once.
    void nameObject(bool isObject) {
        if (ObjRun& run = freshRun(); isObject || !run.object || m_objectRun != m_piece.runs.size())
            run.object = m_text.name();
        if (isObject)
            m_objectRun = m_piece.runs.size();
    }

    void readSmoothingGroup() {
        const std::string_view word = m_text.word();
        const double number = numberIn(word).value_or(lowerCase(word) == "on" ? 1 : 0);
        const auto group = static_cast<uint32_t>(std::clamp<double>(number, 0, UINT32_MAX));
        if (m_total[2] == 0 && m_piece.runs.back().smoothing != group) // Normals say it better.
            freshRun().smoothing = group;
    }

    uint32_t readIndex(int array) {
        const int64_t written = m_text.digits();
        const int64_t index = written < 0 ? m_seen[array] + written : written - 1;
        if (index >= 0 && index < m_total[array])
            return static_cast<uint32_t>(index);
        if (array > 0 && m_total[array] == 0) // Some exporters number what they did not write.
            return ObjRun::none;
        failIndex(written, array);
    }

    [[noreturn]] void failIndex(int64_t written, int array) const {
        constexpr std::array<const char*, 3> names{" vertices", " texture coordinates", " normals"};
        m_text.fail("the index " + std::to_string(written) + " is out of range; there are " +
                    std::to_string(m_total[array]) + names[array] + ", counted from 1");
    }

    void readCorners() {
        m_corners.clear();
        while (!m_text.atLineEnd()) {
            Corner& corner = m_corners.emplace_back();
            corner = {readIndex(0), ObjRun::none, ObjRun::none};
            for (int array = 1; array < 3 && m_text.take('/'); ++array)
                if (!m_text.atWordEnd() && !m_text.rest().starts_with('/'))
                    corner[array] = readIndex(array);
        }
    }

    ObjRun& runOf(GeometryKind kind) {
        if (m_piece.runs.back().kind != kind)
            freshRun().kind = kind;
        return m_piece.runs.back();
    }

    static void append(ObjRun& run, const Corner& corner) {
        for (size_t array = 1; array < 3; ++array) {
            if (corner[array] != ObjRun::none) {
                run.corners[array].resize(run.corners[0].size(), ObjRun::none);
                run.corners[array].push_back(corner[array]);
            }
        }
        run.corners[0].push_back(corner[0]);
    }

    void readFace() {
        readCorners();
        if (m_corners.size() < 3 && m_text.atEnd())
            m_text.failExpecting("three corners");
        if (m_corners.size() < 3)
            return warn("left out faces with fewer than three corners");
        ObjRun& run = runOf(GeometryKind::Triangles);
        if (m_corners.size() == 3) {
            for (const Corner& corner : m_corners)
                append(run, corner);
            return;
        }
        m_progress.throwIfCancelled(); // A long concave polygon can take a second.
        m_polygon.clear();
        for (const Corner& corner : m_corners)
            m_polygon.push_back(m_positions[corner[0]]);
        triangulate(m_polygon, m_triangles);
        for (const uint32_t corner : m_triangles)
            append(run, m_corners[corner]);
    }

    void readChain(GeometryKind kind) {
        readCorners();
        ObjRun& run = runOf(kind);
        for (size_t i = kind == GeometryKind::Lines ? 1 : 0; i < m_corners.size(); ++i) {
            if (kind == GeometryKind::Lines)
                append(run, m_corners[i - 1]);
            append(run, m_corners[i]);
        }
    }

    ObjPiece& m_piece;
    const Progress& m_progress;
    const std::vector<glm::dvec3>& m_positions;
    TextScanner m_text;
    ObjCounts m_seen;
    ObjCounts m_total;
    size_t m_objectRun = 0; ///< How many runs there were at the last "o".
    std::vector<Corner> m_corners;
    std::vector<glm::dvec3> m_polygon;
    std::vector<uint32_t> m_triangles;
};

void scaleByteColors(std::vector<glm::vec3>& colors) {
    if (std::ranges::any_of(colors, [](const glm::vec3& color) { return std::max({color.r, color.g, color.b}) >= 2; }))
        for (glm::vec3& color : colors)
            color /= 255;
}

} // namespace

ObjText readObjText(const ModelSource& source) {
    std::string storage;
    std::vector<ObjPiece> pieces;
    for (const TextScanner& text : TextScanner(textOfBytes(source.bytes, storage)).pieces())
        pieces.push_back({text});
    const auto inRound = [&](int round, const std::function<void(ObjPiece&)>& work) {
        parallelFor(pieces.size(), 1, [&](size_t i, size_t) {
            source.progress.report((round + static_cast<double>(i) / static_cast<double>(pieces.size())) / 4);
            work(pieces[i]);
        });
    };

    inRound(0, countObjLines);
    ObjCounts total(0);
    for (ObjPiece& piece : pieces) {
        piece.before = total;
        total += piece.own;
    }
    requireWithin(limits::vertices, std::max({total[0], total[1], total[2]}));
    ObjText obj{.positions = largeVector<glm::dvec3>(total[0]),
                .uvs = largeVector<glm::vec2>(total[1]),
                .normals = largeVector<glm::vec3>(total[2])};
    std::once_flag firstColor;
    inRound(1, [&](const ObjPiece& piece) { readObjVertices(piece, obj, firstColor); });
    scaleByteColors(obj.colors);
    inRound(2, [&](ObjPiece& piece) { ObjElementReader(piece, obj, source.progress).read(); });

    for (ObjPiece& piece : pieces) {
        std::ranges::move(piece.runs, std::back_inserter(obj.runs));
        std::ranges::move(piece.libraries, std::back_inserter(obj.libraries));
        std::ranges::move(piece.warnings, std::back_inserter(source.warnings));
    }
    return obj;
}

} // namespace sightline
