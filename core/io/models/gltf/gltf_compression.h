#pragma once

#include "core/io/models/gltf/gltf_accessor.h"

#include <map>

namespace sightline {

/// A primitive's arrays.
struct GltfArrays {
    std::map<std::string, GltfAccessor> attributes;
    std::optional<GltfAccessor> indices;
};

/// The bytes of a buffer view, from its EXT_meshopt_compression object and the bytes that this points to.
std::string decodeMeshopt(const JsonView& extension, std::string_view compressed);

/// The arrays of a primitive, from its KHR_draco_mesh_compression object.
GltfArrays decodeDraco(const GltfFile& file, const JsonView& primitive, const JsonView& extension);

} // namespace sightline
