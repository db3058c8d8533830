#include "core/io/models/3mf/3mf_mesh.h"

#include "core/io/models/mesh_building.h"
#include "core/io/models/model_check.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace sightline {
namespace {

constexpr uint32_t unchosen = ThreeMfChoice::none;

/// A pid, or an index into its group. For "none", some exporters write -1 or nothing.
uint32_t threeMfPropertyIndex(XmlNode element, std::string_view text) {
    return text.empty() || text == "-1" ? unchosen : xmlIndex(element, text);
}

std::vector<glm::dvec3> readThreeMfVertices(XmlNode list) {
    std::vector<glm::dvec3> vertices;
    for (const XmlNode vertex : list) {
        if (localName(vertex.name()) != "vertex")
            continue;
        glm::dvec3& position = vertices.emplace_back(NAN);
        for (const pugi::xml_attribute attribute : vertex.attributes())
            if (const char* name = attribute.name(); name[0] >= 'x' && name[0] <= 'z' && name[1] == '\0')
                position[name[0] - 'x'] = xmlNumber(vertex, attribute.value());
        if (std::isnan(position.x + position.y + position.z))
            failAt(vertex, "needs numbers for x, y and z");
    }
    return vertices;
}

struct ThreeMfTriangles {
    std::vector<uint32_t> indices;
    std::vector<ThreeMfChoice> choices; ///< As the file spells them. Ends with the last triangle that has one.
};

ThreeMfTriangles readThreeMfTriangles(XmlNode list) {
    ThreeMfTriangles triangles;
    for (const XmlNode triangle : list) {
        if (localName(triangle.name()) != "triangle")
            continue;
        std::array corners{unchosen, unchosen, unchosen};
        ThreeMfChoice choice;
        for (const pugi::xml_attribute attribute : triangle.attributes()) {
            const std::string_view name = attribute.name();
            const bool isOfCorner = name.size() == 2 && name[1] >= '1' && name[1] <= '3';
            if (isOfCorner && name[0] == 'v')
                corners[name[1] - '1'] = xmlIndex(triangle, attribute.value());
            else if (isOfCorner && name[0] == 'p')
                choice.items[name[1] - '1'] = threeMfPropertyIndex(triangle, attribute.value());
            else if (name == "pid")
                choice.group = threeMfPropertyIndex(triangle, attribute.value());
        }
        if (std::ranges::max(corners) == unchosen)
            failAt(triangle, "needs v1, v2 and v3");
        if (choice.group != unchosen || choice.items[0] != unchosen) {
            triangles.choices.resize(triangles.indices.size() / 3);
            triangles.choices.push_back(choice);
        }
        triangles.indices.insert(triangles.indices.end(), corners.begin(), corners.end());
    }
    return triangles;
}

ThreeMfChoice choiceOfObject(XmlNode object) {
    const uint32_t given = threeMfPropertyIndex(object, xmlAttribute(object, "pindex"));
    const uint32_t item = given == unchosen ? 0 : given;
    return {threeMfPropertyIndex(object, xmlAttribute(object, "pid")), {item, item, item}};
}

/// With what a triangle leaves to its object, or to its first corner.
ThreeMfChoice completed(ThreeMfChoice choice, const ThreeMfChoice& ofObject) {
    if (choice.items[0] == unchosen && (choice.group == unchosen || choice.group == ofObject.group))
        return ofObject;
    choice.group = choice.group == unchosen ? ofObject.group : choice.group;
    choice.items[0] = choice.items[0] == unchosen ? 0 : choice.items[0];
    if (choice.items[1] == unchosen || choice.items[2] == unchosen)
        choice.items.fill(choice.items[0]);
    return choice;
}

class ThreeMfMeshReader {
public:
    ThreeMfMeshReader(const XmlDocument& document, XmlNode mesh, ThreeMfProperties& properties,
                      const ModelSource& source)
        : m_document(document), m_mesh(mesh), m_properties(properties), m_source(source),
          m_ofObject(choiceOfObject(mesh.parent())) {}

    std::vector<Part> read() {
        readVertices();
        readTriangles();
        readBeams();
        if (m_geometry.indices.empty())
            return std::move(m_parts);
        checkIndices(m_geometry.indices, m_geometry.positions.size());
        addNormals(m_geometry);
        if (m_choices.empty()) {
            const ThreeMfPaint paint = m_properties.paintOf(m_ofObject);
            if (const auto used = keepUsedVertices(m_geometry.indices, m_geometry.positions.size()); !used.empty())
                keepVertices(m_geometry, used);
            addPart(std::move(m_geometry), {&paint, 1});
        } else {
            addPartsByMaterial();
        }
        return std::move(m_parts);
    }

private:
    template <typename Read>
    auto readList(std::string_view name, const Read& read) const {
        return m_document.readPieces(xmlChild(m_mesh, name), [&](XmlNode list) {
            m_source.progress.throwIfCancelled();
            return read(list);
        });
    }

    void readVertices() {
        const auto pieces = readList("vertices", readThreeMfVertices);
        size_t count = 0;
        for (const auto& piece : pieces)
            count += piece.size();
        requireWithin(limits::vertices, count);
        m_geometry.origin = originAmong(pieces[0].size(), [&](size_t i) { return pieces[0][i]; });
        reserveLarge(m_geometry.positions, count);
        for (const auto& piece : pieces)
            for (const glm::dvec3& position : piece)
                m_geometry.positions.emplace_back(position - m_geometry.origin);
    }

    void readTriangles() {
        auto pieces = readList("triangles", readThreeMfTriangles);
        size_t count = 0;
        for (const ThreeMfTriangles& piece : pieces)
            count += piece.indices.size();
        requireWithin(limits::corners, count);
        reserveLarge(m_geometry.indices, count);
        for (ThreeMfTriangles& each : pieces) {
            const ThreeMfTriangles piece = std::exchange(each, {});
            if (!piece.choices.empty())
                m_choices.resize(m_geometry.indices.size() / 3);
            m_choices.insert(m_choices.end(), piece.choices.begin(), piece.choices.end());
            m_geometry.indices.insert(m_geometry.indices.end(), piece.indices.begin(), piece.indices.end());
        }
    }

    void readBeams() {
        std::vector<uint32_t> ends;
        for (const XmlNode beam : xmlChildren(xmlChild(xmlChild(m_mesh, "beamlattice"), "beams"), "beam"))
            for (const char* end : {"v1", "v2"})
                ends.push_back(xmlIndex(beam, xmlAttribute(beam, end)));
        if (ends.empty())
            return;
        m_source.warnings.emplace_back("the beams of its lattices are drawn as lines");
        checkIndices(ends, m_geometry.positions.size());
        const ThreeMfPaint paint = m_properties.paintOf(m_ofObject);
        addPart(subsetOf(m_geometry, GeometryKind::Lines, std::move(ends)), {&paint, 1});
    }

    void addPartsByMaterial() {
        struct Share {
            std::vector<uint32_t> indices;
            std::vector<ThreeMfPaint> paints;
        };
        std::map<uint32_t, Share> shares;
        m_choices.resize(m_geometry.indices.size() / 3);
        for (auto corners = m_geometry.indices.begin(); const ThreeMfChoice& choice : m_choices) {
            m_source.progress.throwIfCancelled();
            const ThreeMfPaint paint = m_properties.paintOf(completed(choice, m_ofObject));
            Share& share = shares[paint.material];
            share.indices.insert(share.indices.end(), corners, corners + 3);
            share.paints.push_back(paint);
            corners += 3;
        }
        for (auto& [material, share] : shares)
            addPart(subsetOf(m_geometry, GeometryKind::Triangles, std::move(share.indices)), share.paints);
    }

    /// `paints` share a material. There is one for each triangle, or one for all.
    void addPart(Geometry geometry, std::span<const ThreeMfPaint> paints) {
        const auto paintAt = [&](size_t corner) -> const auto& { return paints[paints.size() == 1 ? 0 : corner / 3]; };
        const glm::u8vec4 first = paints[0].colors[0];
        const bool isPlain = std::ranges::all_of(
            paints, [&](const ThreeMfPaint& paint) { return std::ranges::count(paint.colors, first) == 3; });
        std::shared_ptr<const Material> material = m_properties.material(paints[0].material);
        if (isPlain && paints[0].material == ThreeMfProperties::byCorner)
            material = m_properties.materialOfColor(first);
        else if (!isPlain || first != ThreeMfPaint::white)
            assignByCorner(geometry, geometry.colors,
                           [&](size_t corner) { return paintAt(corner).colors[corner % 3]; });
        if (material->colorMap.image)
            assignByCorner(geometry, geometry.uvs[0], [&](size_t corner) { return paintAt(corner).uvs[corner % 3]; });
        m_parts.push_back({checkedGeometry(std::move(geometry)), std::move(material)});
    }

    const XmlDocument& m_document;
    XmlNode m_mesh;
    ThreeMfProperties& m_properties;
    const ModelSource& m_source;
    ThreeMfChoice m_ofObject;
    Geometry m_geometry;
    std::vector<ThreeMfChoice> m_choices;
    std::vector<Part> m_parts;
};

} // namespace

std::vector<Part> readThreeMfMesh(const XmlDocument& document, XmlNode mesh, ThreeMfProperties& properties,
                                  const ModelSource& source) {
    return ThreeMfMeshReader(document, mesh, properties, source).read();
}

} // namespace sightline
