#include "core/io/models/mesh_building.h"
#include "core/io/models/model_check.h"
#include "core/io/models/model_limits.h"
#include "core/io/models/obj/mtl_reader.h"
#include "core/io/models/obj/obj_text.h"
#include "core/support/parallel.h"

#include <algorithm>

namespace sightline {
namespace {

/// The runs that share an object, a material and a kind of geometry.
struct ObjPart {
    NodeId node = 0;
    std::string material;
    std::vector<ObjRun*> runs;
    std::shared_ptr<const Geometry> geometry;
};

/// Adds a node for each name that has elements.
std::vector<ObjPart> groupObjRuns(std::vector<ObjRun>& runs, const std::string& defaultName, NodeTable& nodes) {
    std::vector<ObjPart> parts;
    std::map<std::string, NodeId> ids;
    std::map<std::tuple<NodeId, std::string, GeometryKind>, size_t> places;
    std::string object;
    std::string material;
    std::optional<uint32_t> smoothing;
    for (ObjRun& run : runs) {
        smoothing = run.smoothing = run.smoothing ? run.smoothing : smoothing;
        object = run.object.value_or(object);
        material = run.material.value_or(material);
        if (run.corners[0].empty())
            continue;
        NodeId& id = ids[object];
        if (id == 0)
            id = nodes.add({.name = object.empty() ? defaultName : object});
        const auto [place, isNew] = places.try_emplace({id, material, run.kind}, parts.size());
        if (isNew)
            parts.push_back({id, material});
        parts[place->second].runs.push_back(&run);
        requireWithin(limits::nodes, parts.size());
    }
    return parts;
}

/// One of the runs' three lists of indices, which it frees. Empty if no corner has such an index.
std::vector<uint32_t> takeObjCorners(const std::vector<ObjRun*>& runs, size_t array) {
    size_t count = 0;
    for (const ObjRun* run : runs)
        count += run->corners[0].size();
    requireWithin(limits::corners, count);
    std::vector<uint32_t> corners;
    if (std::ranges::all_of(runs, [&](const ObjRun* run) { return run->corners[array].empty(); }))
        return corners;
    reserveLarge(corners, count);
    for (ObjRun* run : runs) {
        const size_t end = corners.size() + run->corners[0].size();
        const std::vector<uint32_t> own = std::move(run->corners[array]);
        corners.insert(corners.end(), own.begin(), own.end());
        corners.resize(end, ObjRun::none);
    }
    return corners;
}

/// The positions and colours of the vertices in `used`; of all if that is empty.
void copyObjVertices(const ObjText& obj, const std::vector<uint32_t>& used, Geometry& geometry) {
    const auto inFile = [&](size_t vertex) { return used.empty() ? vertex : used[vertex]; };
    geometry.positions = largeVector<glm::vec3>(used.empty() ? obj.positions.size() : used.size());
    geometry.origin = originAmong(geometry.positions.size(), [&](size_t i) { return obj.positions[inFile(i)]; });
    for (size_t vertex = 0; vertex < geometry.positions.size(); ++vertex) {
        geometry.positions[vertex] = obj.positions[inFile(vertex)] - geometry.origin;
        if (!obj.colors.empty() && obj.colors[inFile(vertex)].r >= 0) {
            geometry.colors.resize(geometry.positions.size(), glm::u8vec4(255));
            geometry.colors[vertex] = toColorBytes(glm::vec4(obj.colors[inFile(vertex)], 1));
        }
    }
}

/// By triangle. Empty unless the file says for all of them.
std::vector<uint32_t> objSmoothingGroups(const std::vector<ObjRun*>& runs) {
    std::vector<uint32_t> groups;
    if (std::ranges::all_of(runs, [](const ObjRun* run) { return run->smoothing.has_value(); }))
        for (const ObjRun* run : runs)
            groups.insert(groups.end(), run->corners[0].size() / 3, *run->smoothing);
    return groups;
}

Geometry objGeometryOf(const ObjText& obj, const std::vector<ObjRun*>& runs) {
    const std::vector<uint32_t> groups = objSmoothingGroups(runs);
    const std::vector<uint32_t> uvs = takeObjCorners(runs, 1);
    const std::vector<uint32_t> normals = takeObjCorners(runs, 2);
    Geometry geometry{.kind = runs[0]->kind, .indices = takeObjCorners(runs, 0)};
    copyObjVertices(obj, keepUsedVertices(geometry.indices, obj.positions.size()), geometry);

    const auto isUsable = [&](uint32_t i) { return i != ObjRun::none && glm::dot(obj.normals[i], obj.normals[i]) > 0; };
    const bool allGiven = !normals.empty() && std::ranges::all_of(normals, isUsable);
    if (!allGiven && geometry.kind == GeometryKind::Triangles) {
        if (groups.empty())
            addNormals(geometry);
        else if (std::ranges::max(groups) > 0) // Triangles without normals are flat.
            addNormals(geometry, groups);
    }
    if (!normals.empty() && (allGiven || !geometry.normals.empty())) {
        const std::vector<glm::vec3> made = geometry.normals;
        assignByCorner(geometry, geometry.normals, [&](size_t corner) {
            return isUsable(normals[corner]) ? glm::normalize(obj.normals[normals[corner]])
                                             : made[geometry.indices[corner]];
        });
    }
    if (!uvs.empty())
        assignByCorner(geometry, geometry.uvs[0], [&](size_t corner) {
            return uvs[corner] == ObjRun::none ? glm::vec2(0) : obj.uvs[uvs[corner]];
        });
    return geometry;
}

/// What a file of vertices alone is.
Geometry objPointCloudOf(const ObjText& obj) {
    Geometry geometry{.kind = GeometryKind::Points};
    if (!obj.positions.empty())
        copyObjVertices(obj, {}, geometry);
    if (obj.normals.size() == obj.positions.size())
        geometry.normals = obj.normals;
    return geometry;
}

} // namespace

Scene parseObj(const ModelSource& source) {
    ObjText obj = readObjText(source);
    Scene scene;
    std::vector<ObjPart> parts = groupObjRuns(obj.runs, source.stem(), scene.nodes);
    if (parts.empty())
        return source.modelOf(objPointCloudOf(obj));

    std::set<std::string> wanted;
    for (const ObjPart& part : parts)
        wanted.insert(part.material);
    const auto materials = readObjMaterials(source, obj.libraries, wanted);
    parallelFor(parts.size(), 1, [&](size_t i, size_t) {
        source.progress.throwIfCancelled();
        parts[i].geometry = checkedGeometry(objGeometryOf(obj, parts[i].runs));
    });
    for (const ObjPart& part : parts) {
        const auto found = materials.find(part.material);
        scene.nodes.edit(part.node).parts.push_back(
            {part.geometry, found == materials.end() ? plainMaterialFor(*part.geometry) : found->second});
    }
    return scene;
}

} // namespace sightline
