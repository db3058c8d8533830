#include "core/lod/kinds/triangles/close_surfaces.h"

#include "core/lod/submesh.h"

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>
#include <cmath>
#include <random>

namespace sightline {
namespace {

constexpr size_t mostSurfaces = 512;
constexpr double widestGap = 0.01;     ///< Of an instance's diagonal. No level that is shown large errs by so much.
constexpr double narrowestGap = 1e-6;  ///< Likewise. Floats tell no less from touching.
constexpr double leastAlignment = 0.9; ///< The cosine between faces that run along each other, and do not just cross.
/// For each area of a group. The estimate runs high, as the boxes of groups overlap: this leaves about 45 dB.
constexpr double toleratedHarm = 0.004;

/// A place where another surface runs close by. Lengths are the world's.
struct Contact {
    glm::vec3 position; ///< As the geometry's own.
    double gap;
    double harm; ///< The area that it stands for, times the squared difference of sRGB values between the two.
};

/// An instance of triangles.
struct PlacedSurface {
    const Instance& instance;
    const MeshLevels* levels;
    const Geometry& mesh = *instance.geometry;
    glm::dmat4 toWorld = glm::translate(instance.world, mesh.origin);
    glm::dmat4 toLocal = glm::inverse(toWorld);
    std::vector<Contact> contacts;

    glm::vec3 corner(size_t triangle, size_t k) const { return mesh.positions[mesh.vertexAt(3 * triangle + k)]; }

    /// In the world, out of the front, and twice as long as the area.
    glm::dvec3 normalOf(size_t triangle) const {
        return std::abs(glm::determinant(glm::dmat3(toWorld))) *
               (glm::dvec3(areaNormal(mesh, triangle)) * glm::dmat3(toLocal));
    }

    /// About sRGB, without textures, and how metallic.
    glm::vec4 lookOf(size_t triangle) const {
        const Material& material = *instance.material;
        const glm::vec3 tint = mesh.colors.empty() ? glm::u8vec4(255) : mesh.colors[mesh.vertexAt(3 * triangle)];
        return {glm::sqrt(glm::clamp(glm::vec3(material.color) + material.emission, 0.0F, 1.0F)) * tint / 255.0F,
                material.metallic / 2};
    }

    std::pair<const Image*, glm::vec2> texelOf(size_t triangle) const {
        const Image* image = instance.material->colorMap.image.get();
        return {image, image && !mesh.uvs[0].empty() ? mesh.uvs[0][mesh.vertexAt(3 * triangle)] : glm::vec2(0)};
    }

    /// Calls `visit(triangle, t)` for each that holds `point + t * span` with t from -1 to 1.
    void forEachCrossing(const glm::dvec3& point, const glm::dvec3& span, const auto& visit) const {
        const glm::vec3 from = toLocal * glm::dvec4(point, 1);
        const glm::vec3 along = toLocal * glm::dvec4(span, 0);
        const auto test = [&](size_t triangle) { // Möller and Trumbore's way.
            const glm::vec3 a = corner(triangle, 0);
            const glm::vec3 u = corner(triangle, 1) - a;
            const glm::vec3 v = corner(triangle, 2) - a;
            const glm::vec3 p = glm::cross(along, v);
            const glm::vec3 q = glm::cross(from - a, u);
            const glm::vec3 at = glm::vec3(glm::dot(from - a, p), glm::dot(along, q), glm::dot(v, q)) / glm::dot(u, p);
            if (at.x >= 0 && at.y >= 0 && at.x + at.y <= 1 && std::abs(at.z) <= 1)
                visit(triangle, at.z);
        };
        if (!levels) {
            for (size_t triangle = 0; triangle < mesh.elementCount(); ++triangle)
                test(triangle);
            return;
        }
        for (const MeshLevel::Patch& patch : levels->front().patches)
            if (patch.localBox.reaches(from, glm::abs(along)))
                std::ranges::for_each(levels->front().trianglesOf(patch), test);
    }
};

bool boxesMeet(const Box& a, const Box& b, double reach) {
    return glm::all(glm::lessThanEqual(glm::max(a.min, b.min), glm::min(a.max, b.max) + reach));
}

/// Looks along the normals of `own` for `other`, which may be itself, and tells both what is found.
void findContacts(PlacedSurface& own, PlacedSurface& other, const Progress& progress) {
    const double size = glm::length(own.instance.bounds.size());
    const double reach = widestGap * size;
    const bool isPlain =
        own.mesh.colors.empty() && other.mesh.colors.empty() && !own.texelOf(0).first && !other.texelOf(0).first;
    if ((!own.levels && !other.levels) || !boxesMeet(own.instance.bounds, other.instance.bounds, reach) ||
        (isPlain && own.lookOf(0) == other.lookOf(0)))
        return;
    const auto triangles = static_cast<double>(own.mesh.elementCount());
    const double samples = std::floor(std::clamp(triangles / 256, 64.0, 8192.0));
    std::minstd_rand random(static_cast<uint32_t>(triangles));
    const auto fraction = [&] { return static_cast<float>(random() % 1000 + 1) / 1001; };
    for (int sample = 0; sample < samples; ++sample) {
        progress.throwIfCancelled();
        const auto pick = static_cast<size_t>((static_cast<double>(sample) + fraction()) * triangles / samples);
        const size_t triangle = own.levels ? own.levels->front().triangles[pick] : pick;
        const glm::vec3 onEdge = glm::mix(own.corner(triangle, 1), own.corner(triangle, 2), fraction());
        const glm::vec3 local = glm::mix(own.corner(triangle, 0), onEdge, std::sqrt(fraction()));
        const glm::dvec3 point = own.toWorld * glm::dvec4(local, 1);
        const double area = glm::length(own.normalOf(triangle)) / 2;
        if (!std::isnormal(area) || !boxesMeet({point, point}, other.instance.bounds, reach))
            continue;
        const glm::dvec3 normal = own.normalOf(triangle) / (2 * area);
        other.forEachCrossing(point, normal * reach, [&](size_t met, double t) {
            const double alignment = glm::dot(normal, glm::normalize(other.normalOf(met)));
            // Faces that look at each other are within something. Those back to back show if their backs are drawn.
            const bool backToBack = alignment < -leastAlignment && t * reach < -narrowestGap * size &&
                                    (own.instance.material->doubleSided || other.instance.material->doubleSided);
            const glm::vec4 difference = own.lookOf(triangle) - other.lookOf(met);
            const double contrast =
                glm::dot(difference, difference) / 3 + (own.texelOf(triangle) == other.texelOf(met) ? 0 : 0.1);
            if (contrast == 0 || !(alignment > leastAlignment || backToBack))
                return;
            const double gap = std::max(std::abs(t) * reach, narrowestGap * size);
            const double harm = contrast * area * triangles / samples / 2; // It is found from both surfaces.
            own.contacts.push_back({local, gap, harm});
            other.contacts.push_back({other.toLocal * glm::dvec4(point + normal * (reach * t), 1), gap, harm});
        });
    }
}

std::unordered_set<const MeshLevel::Group*> fragileGroupsOf(const PlacedSurface& surface, const Progress& progress) {
    const glm::dmat3 linear(surface.toWorld);
    const double scale = std::max({glm::length(linear[0]), glm::length(linear[1]), glm::length(linear[2])});
    std::unordered_set<const MeshLevel::Group*> fragile;
    for (const MeshLevel& level : *surface.levels) {
        progress.throwIfCancelled();
        for (const MeshLevel::Group& group : level.groups) {
            // Two surfaces that both err so, normally and independently, change places with the chance erfc / 2.
            const float error = std::sqrt(group.loss.offset);
            double harm = 0;
            for (const Contact& contact : surface.contacts)
                if (group.localBox.reaches(contact.position, glm::vec3(error)))
                    harm += contact.harm * std::erfc(contact.gap / (2 * error * scale)) / 2;
            if (harm > toleratedHarm * group.area * scale * scale)
                fragile.insert(&group);
        }
    }
    return fragile;
}

} // namespace

FragileGroups findFragileGroups(const RenderScene& renderScene,
                                const std::function<const MeshLevels*(const Geometry&)>& levelsOf,
                                const Progress& progress) {
    std::vector<const Instance*> largest;
    for (const Instance& instance : renderScene.instances)
        if (instance.geometry->kind == GeometryKind::Triangles && instance.geometry->elementCount() > 0)
            largest.push_back(&instance);
    const size_t count = std::min(largest.size(), mostSurfaces);
    std::ranges::partial_sort(largest, largest.begin() + static_cast<ptrdiff_t>(count), std::greater(),
                              [](const Instance* each) { return glm::length(each->bounds.size()); });
    std::vector<PlacedSurface> surfaces;
    surfaces.reserve(count);
    for (const Instance* instance : std::span(largest).first(count))
        surfaces.push_back({*instance, levelsOf(*instance->geometry)});

    for (PlacedSurface& own : surfaces)
        for (PlacedSurface& other : surfaces)
            findContacts(own, other, progress);
    FragileGroups fragile;
    for (const PlacedSurface& surface : surfaces)
        if (surface.levels && !surface.contacts.empty())
            fragile[{surface.instance.node, &surface.mesh}].merge(fragileGroupsOf(surface, progress));
    return fragile;
}

} // namespace sightline
