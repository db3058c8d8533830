#pragma once

#include "core/io/models/model_source.h"

namespace sightline {

/// Elements of one kind that follow each other in an OBJ file, with no new name, material or smoothing group between
/// them.
struct ObjRun {
    static constexpr uint32_t none = ~0U;

    std::optional<std::string> object; ///< None: as in the run before.
    std::optional<std::string> material;
    std::optional<uint32_t> smoothing; ///< The group; zero for flat faces.
    GeometryKind kind = GeometryKind::Triangles;
    /// For each corner: the checked numbers of its position, texture coordinates and normal. The last two lists
    /// may stop short, or hold `none`.
    std::array<std::vector<uint32_t>, 3> corners;
};

/// What an OBJ file says, with its polygons cut into triangles.
struct ObjText {
    std::vector<glm::dvec3> positions;
    std::vector<glm::vec3> colors; ///< From 0 to 1, by position. Negative where a position has none; empty if none has.
    std::vector<glm::vec2> uvs;
    std::vector<glm::vec3> normals;
    std::vector<ObjRun> runs;
    std::vector<std::string> libraries; ///< What follows each "mtllib".
};

ObjText readObjText(const ModelSource& source);

} // namespace sightline
