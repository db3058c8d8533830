#include "core/io/models/collada/collada_mesh.h"

#include "core/io/models/mesh_building.h"
#include "core/io/models/model_check.h"

#include <algorithm>
#include <limits>
#include <numeric>

// A primitive lists its corners as tuples of indices, one for each of its inputs.
namespace sightline {
namespace {

using CornerList = std::vector<uint32_t>; ///< Numbers of tuples.

class ColladaPrimitiveReader {
public:
    ColladaPrimitiveReader(ColladaFile& file, XmlNode primitive, std::span<const glm::dmat4> bends,
                           const ModelSource& source)
        : m_file(file), m_primitive(primitive), m_kind(primitive.name()), m_bends(bends), m_source(source) {
        for (const XmlNode input : xmlChildren(primitive, "input"))
            m_tupleSize = std::max(m_tupleSize, size_t{input.attribute("offset").as_uint()} + 1);
    }

    Geometry read(std::string_view uvSet) {
        if (!m_primitive.child("p").first_child() && !m_primitive.child("ph"))
            return {};
        m_positions = inputOf("POSITION");
        if (!m_positions.array)
            failAt(m_primitive, "has no positions");
        readCorners();
        if (m_corners.empty())
            return {};

        Geometry geometry{.kind = m_kind.starts_with("line") ? GeometryKind::Lines : GeometryKind::Triangles};
        readPositions(geometry);
        readNormals(geometry);
        if (const Input uvs = inputOf("TEXCOORD", uvSet); uvs.array)
            assignByCorner(geometry, geometry.uvs[0], [&](size_t corner) {
                const glm::dvec4 uv = uvs.array->at(indexOf(m_corners[corner], uvs));
                return glm::vec2(uv.x, 1 - uv.y);
            });
        if (const Input colors = inputOf("COLOR"); colors.array)
            assignByCorner(geometry, geometry.colors, [&](size_t corner) {
                return toColorBytes(
                    {glm::vec3(colors.array->at(indexOf(m_corners[corner], colors), glm::dvec4(1))), 1});
            });
        return geometry;
    }

private:
    struct Input {
        const ColladaArray* array = nullptr;
        size_t offset = 0; ///< Within a tuple.
    };

    /// That of `set` if there is one, else the first. Those of <vertices> share the index of the position.
    Input inputOf(const char* semantic, std::string_view set = {}) const {
        const XmlNode mesh = m_primitive.parent();
        XmlNode input = m_primitive.find_child([&](XmlNode each) {
            return localName(each.name()) == "input" && xmlAttribute(each, "semantic") == semantic && !set.empty() &&
                   xmlAttribute(each, "set") == set;
        });
        input = input ? input : colladaInput(m_primitive, semantic);
        const XmlNode indexed = input ? input : colladaInput(m_primitive, "VERTEX");
        input = input ? input : colladaInput(mesh.child("vertices"), semantic);
        return input ? Input{&m_file.arrayOf(input, mesh), indexed.attribute("offset").as_uint()} : Input();
    }

    uint32_t indexOf(uint32_t tuple, const Input& input) const { return m_tuples[tuple * m_tupleSize + input.offset]; }
    glm::dvec3 positionOf(uint32_t tuple) const { return m_positions.array->at(indexOf(tuple, m_positions)); }

    /// Adds the tuples of a <p> or an <h>.
    CornerList readTuples(XmlNode list) {
        const size_t first = m_tuples.size() / m_tupleSize;
        for (const XmlNode text : list) {
            const std::vector<uint32_t> indices = xmlIndices(list, text.value());
            m_tuples.insert(m_tuples.end(), indices.begin(), indices.end());
        }
        if (m_tuples.size() % m_tupleSize != 0)
            failAt(list, "its count of indices is not a multiple of " + std::to_string(m_tupleSize));
        requireWithin(limits::corners, m_tuples.size() / m_tupleSize);
        CornerList corners(m_tuples.size() / m_tupleSize - first);
        std::iota(corners.begin(), corners.end(), first);
        return corners;
    }

    void readCorners() {
        for (const XmlNode list : m_primitive.children("p")) {
            const CornerList chain = readTuples(list);
            if (m_kind == "polylist")
                addPolylist(chain);
            else if (m_kind == "polygons")
                addPolygon(chain);
            else if (m_kind == "triangles" || m_kind == "lines")
                m_corners.insert(m_corners.end(), chain.begin(), chain.end());
            else
                addStrip(chain);
        }
        for (const XmlNode holed : m_primitive.children("ph")) {
            CornerList outline = readTuples(holed.child("p"));
            for (const XmlNode hole : holed.children("h"))
                joinHole(outline, readTuples(hole));
            addPolygon(outline);
        }
        requireWithin(limits::corners, m_corners.size());
        if (m_corners.size() % (m_kind.starts_with("line") ? 2 : 3) != 0)
            failAt(m_primitive, "its last element lacks a corner");
    }

    void addStrip(const CornerList& chain) {
        using enum PrimitiveMode;
        const PrimitiveMode mode = m_kind == "linestrips" ? LineStrip
                                   : m_kind == "trifans"  ? TriangleFan
                                                          : TriangleStrip;
        std::ranges::copy(unrolledCorners(chain, mode), std::back_inserter(m_corners));
    }

    void addPolylist(std::span<const uint32_t> chain) {
        const XmlNode counts = m_primitive.child("vcount");
        for (const uint32_t count : xmlIndices(counts, counts.child_value())) {
            if (count > chain.size())
                failAt(counts, "counts more corners than there are");
            addPolygon(chain.first(count));
            chain = chain.subspan(count);
        }
        if (!chain.empty())
            failAt(m_primitive, "has more corners than its <vcount> counts");
    }

    void addPolygon(std::span<const uint32_t> outline) {
        m_source.progress.throwIfCancelled();
        requireWithin(limits::polygonCorners, outline.size());
        m_polygon.clear();
        for (const uint32_t tuple : outline)
            m_polygon.push_back(positionOf(tuple));
        triangulate(m_polygon, m_triangles);
        for (const uint32_t corner : m_triangles)
            m_corners.push_back(outline[corner]);
    }

    glm::dvec3 areaNormalOf(const CornerList& ring) const {
        glm::dvec3 normal(0);
        for (size_t i = 2; i < ring.size(); ++i)
            normal +=
                glm::cross(positionOf(ring[i - 1]) - positionOf(ring[0]), positionOf(ring[i]) - positionOf(ring[0]));
        return normal;
    }

    /// Makes the outline go in to the hole where they are closest, round it the other way, and out again.
    void joinHole(CornerList& outline, CornerList hole) const {
        m_source.progress.throwIfCancelled();
        const size_t corners = outline.size() + hole.size();
        requireWithin(limits::cornerPairs, corners * corners);
        if (hole.size() < 3 || outline.size() < 3)
            return;
        if (glm::dot(areaNormalOf(outline), areaNormalOf(hole)) > 0)
            std::ranges::reverse(hole);
        double least = std::numeric_limits<double>::infinity();
        std::pair closest(outline.begin(), hole.begin());
        for (auto outer = outline.begin(); outer != outline.end(); ++outer) {
            for (auto inner = hole.begin(); inner != hole.end(); ++inner) {
                if (const double distance = glm::distance(positionOf(*outer), positionOf(*inner)); distance < least) {
                    least = distance;
                    closest = {outer, inner};
                }
            }
        }
        std::ranges::rotate(hole, closest.second);
        hole.insert(hole.end(), {hole.front(), *closest.first});
        outline.insert(closest.first + 1, hole.begin(), hole.end());
    }

    void readPositions(Geometry& geometry) const {
        for (const uint32_t tuple : m_corners)
            geometry.indices.push_back(indexOf(tuple, m_positions));
        const ColladaArray& all = *m_positions.array;
        checkIndices(geometry.indices, all.count);
        const std::vector<uint32_t> used = keepUsedVertices(geometry.indices, all.count);
        const auto vertexAt = [&](size_t vertex) {
            const size_t item = used.empty() ? vertex : used[vertex];
            const glm::dvec3 position = all.at(item);
            return item < m_bends.size() ? glm::dvec3(m_bends[item] * glm::dvec4(position, 1)) : position;
        };
        geometry.positions.resize(used.empty() ? all.count : used.size());
        geometry.origin = originAmong(geometry.positions.size(), vertexAt);
        for (size_t vertex = 0; vertex < geometry.positions.size(); ++vertex)
            geometry.positions[vertex] = vertexAt(vertex) - geometry.origin;
    }

    /// Makes its own where the file has no usable one.
    void readNormals(Geometry& geometry) const {
        const Input normals = inputOf("NORMAL");
        const auto normalOf = [&](uint32_t tuple) {
            const glm::dvec3 normal = normals.array->at(indexOf(tuple, normals));
            const size_t item = indexOf(tuple, m_positions);
            return item < m_bends.size() ? normal * glm::inverse(glm::dmat3(m_bends[item])) : normal;
        };
        const auto isUsable = [&](uint32_t tuple) { return glm::length(normalOf(tuple)) > 0; };
        const bool anyGiven = normals.array && std::ranges::any_of(m_corners, isUsable);
        if (!anyGiven || !std::ranges::all_of(m_corners, isUsable)) {
            if (geometry.kind != GeometryKind::Triangles)
                return;
            addNormals(geometry);
        }
        if (anyGiven)
            assignByCorner(geometry, geometry.normals, [&, made = geometry.normals](size_t corner) {
                return isUsable(m_corners[corner]) ? glm::vec3(glm::normalize(normalOf(m_corners[corner])))
                                                   : made[geometry.indices[corner]];
            });
    }

    ColladaFile& m_file;
    XmlNode m_primitive;
    std::string_view m_kind;
    std::span<const glm::dmat4> m_bends;
    const ModelSource& m_source;
    size_t m_tupleSize = 1;
    std::vector<uint32_t> m_tuples;
    Input m_positions;
    CornerList m_corners; ///< Of triangles or lines.
    std::vector<glm::dvec3> m_polygon;
    std::vector<uint32_t> m_triangles;
};

} // namespace

bool isColladaPrimitive(XmlNode element) {
    constexpr std::array<std::string_view, 7> kinds{"triangles", "polylist", "polygons",  "tristrips",
                                                    "trifans",   "lines",    "linestrips"};
    return std::ranges::count(kinds, element.name()) > 0;
}

Geometry readColladaPrimitive(ColladaFile& file, XmlNode primitive, std::string_view uvSet,
                              std::span<const glm::dmat4> bends, const ModelSource& source) {
    return ColladaPrimitiveReader(file, primitive, bends, source).read(uvSet);
}

} // namespace sightline
