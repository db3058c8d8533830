#pragma once

#include "core/scene/render_scene.h"
#include "core/support/progress.h"
#include "core/trace/trace_ray.h"

#include <map>

namespace sightline {

class EmbreeScene;

/// One instance of a mesh.
struct TraceObject {
    const Geometry* geometry = nullptr;
    const Material* material = nullptr;
    glm::mat4x3 transform{1}; ///< From the geometry's positions to the tracer's space.
    glm::mat3 normalMatrix{1};
    glm::mat3 embreeNormalMatrix{1}; ///< For the normals that Embree gives, which depend on how it holds the mesh.
    float size = 0;                  ///< Metres across, which rounding errors grow with.
    bool isColored = false;          ///< Whether maps or vertex colours vary the material.
    bool isUniform = false;          ///< Neither that, nor smooth or bumped.
};

/// A render scene's triangles, ready for rays from any number of threads. Alpha masks cut holes in them.
class TraceScene {
public:
    /// With `clay`, all but glass have the default material, with its holes. Throws Cancelled.
    TraceScene(RenderScenePtr renderScene, bool clay, const Progress& progress);
    ~TraceScene();

    const RenderScene& source() const { return *m_source; }
    /// Where the tracer's space has its origin in the world.
    const glm::dvec3& origin() const { return m_origin; }
    const std::vector<TraceObject>& objects() const { return m_objects; }

    TraceHit intersect(const TraceRay& ray) const;

    static constexpr size_t packetSize = 16;
    /// Up to packetSize rays. Several times as fast as one by one, if they run side by side as a camera's do.
    void intersect(std::span<const TraceRay> rays, std::span<TraceHit> hits) const;

    enum class Obstacle { None, SeeThrough, Opaque };
    /// The worst that lies on the ray. Far quicker than finding the nearest.
    Obstacle obstacleOn(const TraceRay& ray) const;

private:
    class Builder;

    const Material& inClay(const Instance& instance);
    TraceHit finished(TraceHit hit) const;

    RenderScenePtr m_source;
    glm::dvec3 m_origin{0};
    std::map<const Material*, Material> m_cutOutClays; ///< Their maps give only the holes.
    std::vector<TraceObject> m_objects;
    std::unique_ptr<EmbreeScene> m_tree;
};

} // namespace sightline
