#pragma once

#include "core/io/models/gltf/gltf_accessor.h"

#include <map>

namespace sightline {

/// A primitive's arrays.
struct GltfArrays {
    std::map<std::string, GltfAccessor> attributes;
    std::optional<GltfAccessor> indices;
};

/// The meshopt_compression object of a buffer or a view, KHR or EXT, if any.
std::optional<JsonView> gltfMeshopt(const JsonView& owner);
/// How long a buffer view is, from that object.
uint64_t meshoptDecodedSize(const JsonView& extension);
/// Its bytes, from those that the object points to.
std::string decodeMeshopt(const JsonView& extension, std::string_view compressed);

/// A primitive's KHR_draco_mesh_compression object, if any.
std::optional<JsonView> gltfDraco(const JsonView& primitive);

/// For each primitive, the arrays that it holds in Draco's form; for most, none. Draco trusts its input, so it runs
/// in sightline-importer.
std::vector<GltfArrays> decodeDraco(const GltfFile& file, const std::vector<JsonView>& primitives,
                                    const ModelSource& source);

} // namespace sightline
