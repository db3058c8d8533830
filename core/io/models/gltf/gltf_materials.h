#pragma once

#include "core/io/models/gltf/gltf_file.h"

namespace sightline {

/// glTF's numbers for each Wrap, in order, and for the filter that does not blend.
inline constexpr std::array<int, 3> gltfWrapCodes{10497, 33071, 33648};
inline constexpr int gltfNearestCode = 9728;

/// All of the file's materials, in order. A picture that cannot be read is left out with a warning.
std::vector<std::shared_ptr<const Material>> readGltfMaterials(const GltfFile& file, const ModelSource& source);

} // namespace sightline
