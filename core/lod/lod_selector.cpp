#include "core/lod/lod_selector.h"

#include "core/lod/points.h"

#include <algorithm>
#include <cmath>

namespace sightline {
namespace {

constexpr size_t largestWholeLevel = 2000; ///< Triangles. Up to here, instancing beats culling them one by one.
constexpr float smallestOccluder = 64;     ///< Pixels across.
constexpr float widestCell = 4.2F;         ///< Pixels that one point may stand for.
constexpr float cellCover = 1.4F;          ///< The width in cells of squares that cover a grid however it is turned.
constexpr float cloudError = 0.013F;       ///< Root mean square, of sRGB values from 0 to 1.

/// Positive if the corners are counter-clockwise to the eye.
float facing(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c) {
    return (c.x - a.x) * (b.y - a.y) - (b.x - a.x) * (c.y - a.y);
}

float pixelsAcross(const ScreenBox& box) {
    return std::sqrt((box.max.x - box.min.x) * (box.max.y - box.min.y));
}

/// Wide enough to leave no gaps, also where cells hold so few points that some are empty.
float mergedWidth(float cell, float exactWidth) {
    return std::max(cellCover * cell, std::hypot(exactWidth, 1.1F * cell));
}

/// `exactWidth` is how many pixels wide the exact points are drawn.
bool looksExact(const CloudChunk::Level& level, size_t exactCount, float exactWidth, float pixelsPerUnit) {
    const float cell = level.cell * pixelsPerUnit;
    if (cell * cellCover <= narrowestPoint)
        return true;
    // Merged points close a surface, so the exact ones must close it too.
    const float pointsPerCell = static_cast<float>(exactCount) / static_cast<float>(level.points.positions.size());
    const float share = cell / widestCell;
    return share <= 1 && pointsPerCell * exactWidth * exactWidth >= 3 * cell * cell &&
           level.colorLoss * share * share * share <= cloudError * cloudError;
}

} // namespace

LodSelector::LodSelector(const View& view, Hiding hiding)
    : m_view(view), m_hiding(hiding), m_occlusion(glm::ivec2(glm::ceil(view.size))) {}

void LodSelector::addExact(const Instance& instance) {
    if (instance.geometry->kind != GeometryKind::Triangles)
        m_batcher.add(instance, instance.geometry);
    else if (const auto seen = see(instance))
        addWhole(*seen, instance.geometry);
}

void LodSelector::addMesh(const Instance& instance, const MeshLevels& levels) {
    const auto seen = see(instance);
    if (!seen)
        return;
    const Tolerance tolerance(*instance.material, pixelsAcross(seen->box));
    size_t finest = levels.size() - 1;
    while (finest > 0 && !tolerance.allows(levels[finest].worstLoss, seen->box.pixelsPerUnit))
        --finest;
    m_exact &= finest == 0;
    if (levels[finest].triangles.size() <= largestWholeLevel)
        addWhole(*seen, finest == 0 ? instance.geometry : levels[finest].mesh);
    else
        addCut(*seen, levels, finest, tolerance);
}

void LodSelector::addCloud(const Instance& instance, const CloudLevels& chunks, float spacing) {
    const Projector projector(instance, m_view);
    const float exactWidth = closingWidth * spacing;
    const float widest = widestPointOf(*instance.geometry);
    std::vector<std::pair<float, const CloudChunk::Level*>> chosen; // With its depth.
    for (const CloudChunk& chunk : chunks) {
        const ScreenBox box = projector.project(chunk.localBox, widest);
        if (hides(box))
            continue;
        const float width = std::clamp(exactWidth * box.pixelsPerUnit, narrowestPoint, widest);
        const CloudChunk::Level* level = &chunk.levels.back();
        while (level->cell > 0 &&
               !looksExact(*level, chunk.levels[0].points.positions.size(), width, box.pixelsPerUnit))
            --level;
        chosen.emplace_back(box.nearest, level);
    }
    std::ranges::sort(chosen);

    std::map<float, Geometry> byWidth;
    for (const auto& [depth, level] : chosen) {
        const float width = mergedWidth(level->cell, exactWidth);
        append(byWidth.try_emplace(width, emptyLike(*instance.geometry)).first->second, level->points);
    }
    for (auto& [width, points] : byWidth) {
        points.bounds = instance.geometry->bounds;
        Draw& draw = m_batcher.add(instance, std::make_shared<const Geometry>(std::move(points)));
        draw.pointWidth = width;
        draw.widestPoint = width == exactWidth ? widest : mergedWidth(widestCell, widest);
    }
    m_exact = false; // Even with every point there, another order can put another one in front.
}

void LodSelector::addStandIn(const Instance& instance, const std::shared_ptr<const Geometry>& points) {
    m_batcher.add(instance, points).widestPoint = 24;
    m_exact = false;
}

LodStore::Choice LodSelector::finish() && {
    return {std::move(m_batcher).finish(), m_exact};
}

std::optional<LodSelector::SeenMesh> LodSelector::see(const Instance& instance) {
    const Geometry& mesh = *instance.geometry;
    const Material& material = *instance.material;
    const Projector projector(instance, m_view);
    const ScreenBox box = projector.project(LocalBox{mesh.bounds.min - mesh.origin, mesh.bounds.max - mesh.origin});
    if (hides(box))
        return {};
    const bool mayCull = m_hiding == Hiding::Cull;
    const float frontSign = material.doubleSided || !mayCull ? 0.0F : isMirrored(instance) ? -1.0F : 1.0F;
    return SeenMesh{instance, projector, box, frontSign,
                    mayCull && material.alphaMode == AlphaMode::Opaque && pixelsAcross(box) >= smallestOccluder};
}

bool LodSelector::hides(const ScreenBox& box) {
    if (!box.inView)
        return true;
    // A gap finer than a pixel is unknown to the mask, yet shows in an anti-aliased picture.
    const bool hidden = m_occlusion.hides(box.min, box.max, box.nearest);
    m_exact &= !hidden;
    return hidden;
}

void LodSelector::addWhole(const SeenMesh& seen, const std::shared_ptr<const Geometry>& mesh) {
    m_batcher.add(seen.instance, mesh);
    if (!seen.occludes || mesh->elementCount() > largestWholeLevel)
        return;
    m_projected.resize(mesh->positions.size());
    std::ranges::transform(mesh->positions, m_projected.begin(),
                           [&](const glm::vec3& position) { return seen.projector.project(position); });
    for (size_t first = 0; first + 2 < mesh->cornerCount(); first += 3) {
        const auto corner = [&](size_t k) { return m_projected[mesh->vertexAt(first + k)]; };
        const glm::vec3 a = corner(0);
        const glm::vec3 b = corner(1);
        const glm::vec3 c = corner(2);
        if (facing(a, b, c) * seen.frontSign >= 0 && !std::isnan(a.z + b.z + c.z))
            m_occlusion.cover(a, b, c);
    }
}

void LodSelector::addCut(const SeenMesh& seen, const MeshLevels& levels, size_t finest, const Tolerance& tolerance) {
    const auto mayBeSimpler = [&](const MeshLevel::Group& group) {
        const ScreenBox box = seen.projector.project(group.localBox, 2);
        return !box.inView || tolerance.allows(group.loss, box.pixelsPerUnit);
    };
    std::vector<std::pair<ScreenBox, CutPatch>> patches;
    for (const CutPatch& each : cutThrough(levels, finest, mayBeSimpler))
        if (const ScreenBox box = seen.projector.project(each.patch->localBox); box.inView)
            patches.emplace_back(box, each);
    std::ranges::sort(patches, {}, [](const auto& each) { return each.first.nearest; });

    const Geometry& exact = *seen.instance.geometry;
    std::array<Geometry, 2> smoothAndFlat{emptyLike(exact), emptyLike(exact)};
    for (const auto& [box, each] : patches) {
        if (hides(box))
            continue;
        const MeshLevel& level = levels[each.level];
        const Geometry& mesh = level.mesh ? *level.mesh : exact;
        m_submesh.assign(mesh, level.trianglesOf(*each.patch));
        if (m_hiding == Hiding::Cull)
            keepVisibleTriangles(seen, mesh);
        if (!m_submesh.corners.empty())
            append(smoothAndFlat[mesh.normals.empty()], mesh, m_submesh);
    }
    for (Geometry& mesh : smoothAndFlat) {
        mesh.bounds = exact.bounds;
        if (!mesh.indices.empty())
            m_batcher.add(seen.instance, std::make_shared<const Geometry>(std::move(mesh)));
    }
    m_exact = false;
}

/// Drops those of the submesh that face away or are hidden, and lets the others hide what comes later.
void LodSelector::keepVisibleTriangles(const SeenMesh& seen, const Geometry& mesh) {
    m_projected.resize(m_submesh.vertices.size());
    std::ranges::transform(m_submesh.vertices, m_projected.begin(),
                           [&](uint32_t vertex) { return seen.projector.project(mesh.positions[vertex]); });
    std::vector<uint32_t>& corners = m_submesh.corners;
    size_t kept = 0;
    for (size_t first = 0; first < corners.size(); first += 3) {
        const glm::vec3 a = m_projected[corners[first]];
        const glm::vec3 b = m_projected[corners[first + 1]];
        const glm::vec3 c = m_projected[corners[first + 2]];
        if (!std::isnan(a.z + b.z + c.z)) {
            const glm::vec3 min = glm::min(a, glm::min(b, c));
            if (facing(a, b, c) * seen.frontSign < 0 || m_occlusion.hides(min, glm::max(a, glm::max(b, c)), min.z))
                continue;
            if (seen.occludes)
                m_occlusion.cover(a, b, c);
        }
        for (size_t k = 0; k < 3; ++k)
            corners[kept++] = corners[first + k];
    }
    corners.resize(kept);
}

} // namespace sightline
