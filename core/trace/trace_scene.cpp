#include "core/trace/trace_scene.h"

#include "core/scene/transparency.h"
#include "core/trace/embree.h"
#include "core/trace/surface_point.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <numeric>

namespace sightline {
namespace {

/// Rays are fastest among plain triangles, so repeated meshes are copied out until the copies hold this many.
constexpr size_t mostCopiedTriangles = 300'000;
/// Above this, trees are built for little memory instead of speed.
constexpr size_t manyTracedTriangles = 1'000'000;

/// Embree's filters have no other way to tell the caller.
thread_local bool metSeeThrough = false;

bool needsFilter(const Material& material) {
    return material.alphaMode == AlphaMode::Mask || isSeeThrough(material);
}

template <bool isShadowRay>
void filterHits(const RTCFilterFunctionNArguments* call) {
    const auto& objects = *static_cast<const std::vector<TraceObject>*>(call->geometryUserPtr);
    for (unsigned i = 0; i < call->N; ++i) {
        if (call->valid[i] == 0)
            continue;
        const RTCHit hit = rtcGetHitFromHitN(call->hit, call->N, i);
        const TraceObject& object = objects[hit.instID[0] == RTC_INVALID_GEOMETRY_ID ? hit.geomID : hit.instID[0]];
        if (object.material->alphaMode == AlphaMode::Mask && !passesMask(object, hit.primID, {hit.u, hit.v})) {
            call->valid[i] = 0;
        } else if (isShadowRay && isSeeThrough(*object.material)) {
            metSeeThrough = true;
            call->valid[i] = 0;
        }
    }
}

TraceObject traceObjectOf(const Instance& instance, const Material& material, const glm::dvec3& origin) {
    const Geometry& geometry = *instance.geometry;
    const glm::dmat4 transform =
        glm::translate(glm::dmat4(1), -origin) * glm::translate(instance.world, geometry.origin);
    // Cofactors turn normals as the inverse transpose does, and exist for a flattened object too.
    const glm::dmat3 m = instance.world;
    glm::dmat3 cofactors{glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1])};
    const double largest =
        std::max({glm::length(cofactors[0]), glm::length(cofactors[1]), glm::length(cofactors[2]), 1e-300});
    cofactors *= (glm::determinant(m) < 0 ? -1 : 1) / largest;

    bool hasMap = false;
    forEachMap(material, [&](const Texture& map) { hasMap = hasMap || map.image; });
    const bool isColored = hasMap || !geometry.colors.empty();
    return {.geometry = &geometry,
            .material = &material,
            .transform = glm::mat4(transform),
            .normalMatrix = cofactors,
            .embreeNormalMatrix = cofactors,
            .size = static_cast<float>(instance.bounds.diagonal()),
            .isColored = isColored,
            .isUniform = !isColored && geometry.normals.empty()};
}

TraceHit hitOf(const RTCRayHit& query) {
    const RTCHit& hit = query.hit;
    if (hit.geomID == RTC_INVALID_GEOMETRY_ID)
        return {};
    return {query.ray.tfar,
            hit.instID[0] == RTC_INVALID_GEOMETRY_ID ? hit.geomID : hit.instID[0],
            hit.primID,
            {hit.u, hit.v},
            {hit.Ng_x, hit.Ng_y, hit.Ng_z}};
}

} // namespace

/// Puts each object into the tree under its index: as triangles in their place, or as an instance of a shared tree.
class TraceScene::Builder {
public:
    Builder(std::vector<TraceObject>& objects, const Progress& progress) : m_objects(objects), m_progress(progress) {
        for (const TraceObject& object : objects)
            ++m_uses[object.geometry];
        for (const auto& [geometry, uses] : m_uses)
            m_triangles += geometry->elementCount();
    }

    std::unique_ptr<EmbreeScene> build() {
        auto tree = std::make_unique<EmbreeScene>(m_triangles > manyTracedTriangles);
        if (m_triangles < mostCopiedTriangles)
            rtcSetSceneBuildQuality(tree->get(), RTC_BUILD_QUALITY_HIGH);
        size_t copied = 0;
        for (uint32_t index = 0; index < m_objects.size(); ++index) {
            m_progress.throwIfCancelled();
            TraceObject& object = m_objects[index];
            const size_t uses = m_uses[object.geometry];
            const size_t triangles = object.geometry->elementCount();
            const float determinant = glm::determinant(glm::mat3(object.transform));
            const bool isCopied = uses > 1 && uses * triangles <= mostCopiedTriangles && copied < mostCopiedTriangles;
            if (uses == 1 || isCopied || !std::isnormal(determinant)) {
                copied += isCopied ? triangles : 0;
                object.embreeNormalMatrix = glm::mat3(determinant < 0 ? -1 : 1);
                addTriangles(*tree, index, object, object.transform);
            } else {
                tree->add(index, RTC_GEOMETRY_TYPE_INSTANCE, [&](RTCGeometry instance) {
                    rtcSetGeometryInstancedScene(instance, sharedTreeOf(object).get());
                    rtcSetGeometryTransform(instance, 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, &object.transform);
                });
            }
        }
        tree->commit(m_progress);
        return tree;
    }

private:
    const EmbreeScene& sharedTreeOf(const TraceObject& object) {
        const auto [entry, isNew] =
            m_shared.try_emplace({object.geometry, needsFilter(*object.material)}, m_triangles > manyTracedTriangles);
        if (isNew) {
            addTriangles(entry->second, 0, object, glm::mat4x3(1));
            entry->second.commit(m_progress);
        }
        return entry->second;
    }

    void addTriangles(EmbreeScene& tree, uint32_t id, const TraceObject& object, const glm::mat4x3& transform) {
        const Geometry& mesh = *object.geometry;
        tree.add(id, RTC_GEOMETRY_TYPE_TRIANGLE, [&](RTCGeometry geometry) {
            std::ranges::transform(mesh.positions,
                                   EmbreeScene::newBuffer<glm::vec3>(geometry, RTC_BUFFER_TYPE_VERTEX,
                                                                     RTC_FORMAT_FLOAT3, mesh.positions.size()),
                                   [&](const glm::vec3& position) { return transform * glm::vec4(position, 1); });
            if (mesh.indices.empty()) {
                auto* triangles = EmbreeScene::newBuffer<glm::uvec3>(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3,
                                                                     mesh.elementCount());
                for (uint32_t triangle = 0; triangle < mesh.elementCount(); ++triangle)
                    triangles[triangle] = 3 * triangle + glm::uvec3(0, 1, 2);
            } else {
                rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, mesh.indices.data(), 0,
                                           sizeof(glm::uvec3), mesh.elementCount());
            }
            if (needsFilter(*object.material)) {
                rtcSetGeometryUserData(geometry, &m_objects);
                rtcSetGeometryIntersectFilterFunction(geometry, filterHits<false>);
                rtcSetGeometryOccludedFilterFunction(geometry, filterHits<true>);
            }
        });
    }

    std::vector<TraceObject>& m_objects;
    const Progress& m_progress;
    std::map<const Geometry*, size_t> m_uses;
    size_t m_triangles = 0; ///< Each mesh counts once.
    std::map<std::pair<const Geometry*, bool>, EmbreeScene> m_shared;
};

TraceScene::TraceScene(RenderScenePtr renderScene, bool clay, const Progress& progress)
    : m_source(std::move(renderScene)) {
    if (!m_source->bounds.empty())
        m_origin = m_source->bounds.center();
    for (const Instance& instance : m_source->instances)
        if (instance.geometry->kind == GeometryKind::Triangles && instance.geometry->elementCount() > 0 &&
            instance.bounds.diagonal() > 0)
            m_objects.push_back(traceObjectOf(instance, clay ? inClay(instance) : *instance.material, m_origin));
    for (TraceObject& object : m_objects)
        object.isColored = object.isColored && (!clay || isGlass(*object.material));
    m_tree = Builder(m_objects, progress).build();
}

const Material& TraceScene::inClay(const Instance& instance) {
    const Material& material = *instance.material;
    if (isGlass(material)) // Or a closed house would be dark.
        return material;
    if (material.alphaMode == AlphaMode::Opaque)
        return *clay();
    Material& cutOut = m_cutOutClays.try_emplace(&material, *clay()).first->second;
    cutOut.colorMap = material.colorMap;
    cutOut.color.a = material.color.a;
    cutOut.alphaMode = AlphaMode::Mask;
    cutOut.alphaCutoff = material.alphaMode == AlphaMode::Mask ? material.alphaCutoff : 0.5F;
    return cutOut;
}

TraceScene::~TraceScene() = default;

TraceHit TraceScene::finished(TraceHit hit) const {
    if (hit) // Embree's normal is as long as the triangle is large, which may be too little to square.
        hit.normal = glm::normalize(glm::dvec3(m_objects[hit.object].embreeNormalMatrix * hit.normal));
    return hit;
}

TraceHit TraceScene::intersect(const TraceRay& ray) const {
    return finished(hitOf(m_tree->intersect(ray)));
}

void TraceScene::intersect(std::span<const TraceRay> rays, std::span<TraceHit> hits) const {
    alignas(64) std::array<int, packetSize> valid{};
    RTCRayHit16 packet{};
    RTCRay16& lanes = packet.ray;
    for (size_t i = 0; i < rays.size(); ++i) {
        const TraceRay& ray = rays[i];
        valid[i] = ray.start <= ray.end ? -1 : 0;
        lanes.org_x[i] = ray.origin.x;
        lanes.org_y[i] = ray.origin.y;
        lanes.org_z[i] = ray.origin.z;
        lanes.dir_x[i] = ray.direction.x;
        lanes.dir_y[i] = ray.direction.y;
        lanes.dir_z[i] = ray.direction.z;
        lanes.tnear[i] = ray.start;
        lanes.tfar[i] = ray.end;
        lanes.mask[i] = ~0U;
        packet.hit.geomID[i] = packet.hit.instID[0][i] = RTC_INVALID_GEOMETRY_ID;
    }
    m_tree->intersect(valid.data(), packet);
    for (unsigned i = 0; i < rays.size(); ++i)
        hits[i] = finished(hitOf(rtcGetRayHitFromRayHitN(reinterpret_cast<RTCRayHitN*>(&packet), packetSize, i)));
}

TraceScene::Obstacle TraceScene::obstacleOn(const TraceRay& ray) const {
    metSeeThrough = false;
    return m_tree->isOccluded(ray) ? Obstacle::Opaque : metSeeThrough ? Obstacle::SeeThrough : Obstacle::None;
}

} // namespace sightline
