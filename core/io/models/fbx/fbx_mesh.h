#pragma once

#include "core/io/models/fbx/fbx_deformers.h"
#include "core/scene/geometry.h"

#include <set>

namespace sightline {

struct FbxMesh {
    struct Piece {
        int32_t slot; ///< Which of its node's materials it takes.
        Geometry geometry;
    };

    /// By material in the order of first use, and for each its points, lines and triangles. Scene files count on that.
    std::vector<Piece> pieces;
    std::string_view secondUvSet; ///< Its name; empty if there is none.
    Warnings warnings;
};

/// A "Mesh" or a "Line". It has its first set of texture coordinates, and the next that is in `wantedUvSets`.
/// Throws Error.
FbxMesh readFbxMesh(const FbxDocument& document, const FbxObject& geometry, const FbxPoints& points,
                    const std::set<std::string_view>& wantedUvSets);

} // namespace sightline
