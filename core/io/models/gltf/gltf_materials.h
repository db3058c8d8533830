#pragma once

#include "core/io/models/gltf/gltf_file.h"

namespace sightline {

/// glTF's numbers for each Wrap, in order, and for the filter that does not blend.
inline constexpr std::array<int, 3> gltfWrapCodes{10497, 33071, 33648};
inline constexpr int gltfNearestCode = 9728;

/// Which of a primitive's sets of texture coordinates become a geometry's two.
using GltfUvSets = std::array<int, 2>;

struct GltfMaterial {
    std::shared_ptr<const Material> material;
    GltfUvSets uvSets{0, 1};
};

/// All of the file's materials, in order. A picture that cannot be read is left out with a warning.
std::vector<GltfMaterial> readGltfMaterials(const GltfFile& file, const ModelSource& source);

} // namespace sightline
