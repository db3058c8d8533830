#pragma once

#include "core/lod/cloud_levels.h"
#include "core/lod/draw_batcher.h"
#include "core/lod/lod_store.h"
#include "core/lod/mesh_levels.h"
#include "core/lod/occlusion.h"
#include "core/lod/projector.h"
#include "core/lod/submesh.h"

#include <optional>

namespace sightline {

/// Chooses what to draw in one moving frame. Instances are added from front to back.
class LodSelector {
public:
    LodSelector(const View& view, Hiding hiding);

    void addExact(const Instance& instance);
    void addMesh(const Instance& instance, const MeshLevels& levels);
    void addCloud(const Instance& instance, const CloudLevels& chunks, float spacing);
    void addStandIn(const Instance& instance, const std::shared_ptr<const Geometry>& points);

    LodStore::Choice finish() &&;

private:
    /// A mesh that is in view and not hidden.
    struct SeenMesh {
        const Instance& instance;
        Projector projector;
        ScreenBox box;
        float frontSign; ///< Of the area of a front face in the picture. Zero if both sides are drawn.
        bool occludes;
    };

    std::optional<SeenMesh> see(const Instance& instance);
    bool hides(const ScreenBox& box);
    void addWhole(const SeenMesh& seen, const std::shared_ptr<const Geometry>& mesh);
    void addCut(const SeenMesh& seen, const MeshLevels& levels, size_t finest, const Tolerance& tolerance);
    void keepVisibleTriangles(const SeenMesh& seen, const Geometry& mesh);

    const View& m_view;
    Hiding m_hiding;
    Occlusion m_occlusion;
    DrawBatcher m_batcher;
    bool m_exact = true;
    Submesh m_submesh;
    std::vector<glm::vec3> m_projected;
};

} // namespace sightline
