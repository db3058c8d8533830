#include "core/io/models/fbx/fbx_mesh.h"

#include "core/io/models/mesh_building.h"
#include "core/io/models/model_check.h"
#include "core/io/models/model_limits.h"
#include "core/support/parallel.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace sightline {
namespace {

/// One corner of one polygon.
struct FbxCorner {
    uint32_t number;
    uint32_t polygon;
};

/// Values that go by corner, by control point or by polygon, or are the same everywhere; directly or through indices.
template <glm::length_t Width>
class FbxLayer {
public:
    using Value = glm::vec<Width, float>;

    FbxLayer(const FbxDocument& document, const FbxRecord& layer, const char* valuesName, const char* indicesName)
        : m_values(document.numbers<float>(layer[valuesName])) {
        const std::string_view mapping = layer["MappingInformationType"].value().text();
        m_mapping = mapping == "ByPolygonVertex"    ? Mapping::Corner
                    : mapping == "ByPolygon"        ? Mapping::Polygon
                    : mapping == "AllSame"          ? Mapping::Same
                    : mapping.starts_with("ByVert") ? Mapping::Point
                    : mapping == "ByControlPoint"   ? Mapping::Point
                                                    : Mapping::Unknown;
        if (layer["ReferenceInformationType"].value().text() != "Direct")
            m_indices = document.numbers<int32_t>(layer[indicesName]);
    }

    bool empty() const { return m_values.size() < Width || m_mapping == Mapping::Unknown; }

    /// `fallback` where the file has none, as on the faces that were never unwrapped.
    Value at(const FbxCorner& corner, uint32_t point, const Value& fallback) const {
        size_t index = m_mapping == Mapping::Corner    ? corner.number
                       : m_mapping == Mapping::Point   ? point
                       : m_mapping == Mapping::Polygon ? corner.polygon
                                                       : 0;
        if (!m_indices.empty())
            index = index < m_indices.size() ? static_cast<size_t>(m_indices[index]) : m_values.size();
        if (index >= m_values.size() / Width)
            return fallback;
        Value value;
        for (glm::length_t i = 0; i < Width; ++i)
            value[i] = m_values[Width * index + i];
        return value;
    }

private:
    enum class Mapping { Corner, Point, Polygon, Same, Unknown };

    std::vector<float> m_values;
    std::vector<int32_t> m_indices;
    Mapping m_mapping;
};

class FbxMeshReader {
public:
    FbxMeshReader(const FbxDocument& document, const FbxObject& geometry, const FbxPoints& points)
        : m_document(document), m_geometry(geometry), m_points(points),
          m_origin(originAmong(points.positions.size(), [&](size_t i) { return points.positions[i]; })) {}

    FbxMesh read(const std::set<std::string_view>& wantedUvSets) {
        parallelFor(2, 1, [&](size_t half, size_t) { half == 0 ? readCorners() : readLayers(wantedUvSets); });
        for (Group& group : m_groups) {
            const std::array kinds{GeometryKind::Points, GeometryKind::Lines, GeometryKind::Triangles};
            for (size_t i = 0; i < kinds.size(); ++i)
                if (!group.corners[i].empty())
                    m_mesh.pieces.push_back({group.slot, geometryOf(kinds[i], group.corners[i])});
        }
        return std::move(m_mesh);
    }

private:
    struct Group {
        int32_t slot;
        std::array<std::vector<FbxCorner>, 3> corners; ///< Of its points, its lines and its triangles.
    };

    /// The last index of each polygon, or of each stretch of a line, is written as its complement.
    void readCorners() {
        const bool isLine = m_geometry.subkind == "Line";
        const auto written =
            m_document.numbers<int32_t>(m_geometry.record[isLine ? "PointsIndex" : "PolygonVertexIndex"]);
        requireWithin(limits::vertices, m_points.positions.size());
        requireWithin(limits::corners, written.size());
        m_document.spend(written.size() * 4 * sizeof(FbxCorner));
        reserveLarge(m_pointOfCorner, written.size());
        for (const int32_t index : written)
            m_pointOfCorner.push_back(index < 0 ? ~index : index);
        checkIndices(m_pointOfCorner, m_points.positions.size());

        const FbxRecord& layer = m_geometry.record["LayerElementMaterial"];
        const auto materials = m_document.numbers<int32_t>(layer["Materials"]);
        const bool isOneSlot = layer["MappingInformationType"].value().text() == "AllSame";
        for (uint32_t first = 0, last = 0, polygon = 0; last < written.size(); ++last) {
            if (written[last] >= 0 && last + 1 < written.size())
                continue;
            const size_t place = isOneSlot ? 0 : std::min<size_t>(polygon, materials.size() - 1);
            addPolygon(groupOf(materials.empty() ? 0 : materials[place]), {first, polygon++}, last + 1 - first, isLine);
            first = last + 1;
        }
    }

    Group& groupOf(int32_t slot) {
        const auto [found, isNew] = m_groupOfSlot.try_emplace(slot, m_groups.size());
        if (isNew) {
            m_document.spend(2 * sizeof(Geometry));
            m_groups.push_back({slot});
        }
        return m_groups[found->second];
    }

    void addPolygon(Group& group, const FbxCorner& first, uint32_t count, bool isLine) {
        const auto add = [&](size_t kind, uint32_t offset) {
            group.corners[kind].push_back({first.number + offset, first.polygon});
        };
        if (isLine) {
            for (uint32_t i = 1; i < count; ++i) {
                add(1, i - 1);
                add(1, i);
            }
        } else if (count <= 3) {
            for (uint32_t i = 0; i < count; ++i)
                add(count - 1, i);
        } else {
            m_polygon.clear();
            for (uint32_t i = 0; i < count; ++i)
                m_polygon.push_back(m_points.positions[m_pointOfCorner[first.number + i]]);
            triangulate(m_polygon, m_triangles);
            for (const uint32_t offset : m_triangles)
                add(2, offset);
        }
    }

    /// A damaged layer costs only itself.
    template <glm::length_t Width>
    void readLayer(std::optional<FbxLayer<Width>>& layer, const FbxRecord& record, const char* values,
                   const char* indices) {
        try {
            if (layer.emplace(m_document, record, values, indices).empty())
                layer.reset();
        } catch (const Error& error) {
            m_mesh.warnings.push_back(std::string("left out the \"") + values + "\" of a mesh: " + error.what());
        }
    }

    void readLayers(const std::set<std::string_view>& wantedUvSets) {
        const FbxRecord& record = m_geometry.record;
        readLayer(m_normals, record["LayerElementNormal"], "Normals", "NormalsIndex");
        readLayer(m_colors, record["LayerElementColor"], "Colors", "ColorIndex");
        const FbxRecord& firstSet = record["LayerElementUV"];
        readLayer(m_uvs[0], firstSet, "UV", "UVIndex");
        const auto secondSet = std::ranges::find_if(record.children, [&](const FbxRecord& layer) {
            const std::string_view name = layer["Name"].value().text();
            return layer.name == firstSet.name && name != firstSet["Name"].value().text() &&
                   wantedUvSets.contains(name);
        });
        if (secondSet != record.children.end())
            readLayer(m_uvs[1], *secondSet, "UV", "UVIndex");
        if (m_uvs[1])
            m_mesh.secondUvSet = (*secondSet)["Name"].value().text();
    }

    Geometry geometryOf(GeometryKind kind, const std::vector<FbxCorner>& corners) const {
        Geometry geometry{.kind = kind};
        reserveLarge(geometry.indices, corners.size());
        for (const FbxCorner& corner : corners)
            geometry.indices.push_back(m_pointOfCorner[corner.number]);
        geometry.origin = m_origin;
        const std::vector<uint32_t> used = keepUsedVertices(geometry.indices, m_points.positions.size());
        geometry.positions = largeVector<glm::vec3>(used.empty() ? m_points.positions.size() : used.size());
        for (size_t i = 0; i < geometry.positions.size(); ++i)
            geometry.positions[i] = m_points.positions[used.empty() ? i : used[i]] - geometry.origin;

        const auto valueAt = [&](const auto& layer, size_t corner, const auto& fallback) {
            return layer->at(corners[corner], m_pointOfCorner[corners[corner].number], fallback);
        };
        if (kind == GeometryKind::Triangles)
            addNormalsTo(geometry, corners);
        for (size_t set = 0; set < m_uvs.size(); ++set)
            if (m_uvs[set])
                assignByCorner(geometry, geometry.uvs[set], [&](size_t corner) {
                    const glm::vec2 uv = valueAt(m_uvs[set], corner, glm::vec2(0));
                    return glm::vec2(uv.x, 1 - uv.y);
                });
        if (m_colors)
            assignByCorner(geometry, geometry.colors, [&](size_t corner) {
                return toColorBytes({glm::vec3(valueAt(m_colors, corner, glm::vec4(1))), 1});
            });
        return geometry;
    }

    /// The file's own, if it has one for every corner.
    void addNormalsTo(Geometry& geometry, const std::vector<FbxCorner>& corners) const {
        const auto normalAt = [&](const FbxCorner& corner) {
            const uint32_t point = m_pointOfCorner[corner.number];
            const glm::vec3 normal = m_normals->at(corner, point, glm::vec3(0));
            return m_points.normalTurns.empty() ? normal : m_points.normalTurns[point] * normal;
        };
        const auto isUsable = [](const glm::vec3& normal) { return std::isnormal(glm::dot(normal, normal)); };
        if (!m_normals || !std::ranges::all_of(corners, isUsable, normalAt))
            addNormals(geometry);
        if (!m_normals)
            return;
        const std::vector<glm::vec3> made = geometry.normals;
        assignByCorner(geometry, geometry.normals, [&](size_t corner) {
            const glm::vec3 normal = normalAt(corners[corner]);
            return isUsable(normal) ? glm::normalize(normal) : made[geometry.indices[corner]];
        });
    }

    const FbxDocument& m_document;
    const FbxObject& m_geometry;
    const FbxPoints& m_points;
    glm::dvec3 m_origin;
    std::vector<uint32_t> m_pointOfCorner;
    std::vector<Group> m_groups;
    std::map<int32_t, size_t> m_groupOfSlot;
    std::optional<FbxLayer<3>> m_normals;
    std::optional<FbxLayer<4>> m_colors;
    std::array<std::optional<FbxLayer<2>>, 2> m_uvs;
    std::vector<glm::dvec3> m_polygon; ///< These two are kept for their memory.
    std::vector<uint32_t> m_triangles;
    FbxMesh m_mesh;
};

} // namespace

FbxMesh readFbxMesh(const FbxDocument& document, const FbxObject& geometry, const FbxPoints& points,
                    const std::set<std::string_view>& wantedUvSets) {
    return FbxMeshReader(document, geometry, points).read(wantedUvSets);
}

} // namespace sightline
