#include "core/io/models/gltf/gltf_compression.h"
#include "core/io/models/raw_bytes.h"

#include <draco/compression/decode.h>

namespace sightline {
namespace {

GltfComponent componentOfDraco(draco::DataType type, const JsonView& place) {
    switch (type) {
    case draco::DT_INT8: return GltfComponent::Int8;
    case draco::DT_UINT8: return GltfComponent::UInt8;
    case draco::DT_INT16: return GltfComponent::Int16;
    case draco::DT_UINT16: return GltfComponent::UInt16;
    case draco::DT_UINT32: return GltfComponent::UInt32;
    case draco::DT_FLOAT32: return GltfComponent::Float;
    default: place.fail("its Draco data has a type that glTF does not allow");
    }
}

GltfAccessor dracoAttribute(const draco::Mesh& mesh, const JsonView& id, bool normalized) {
    const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(id.integer(0, UINT32_MAX));
    if (!attribute || attribute->num_components() == 0)
        id.fail("the Draco data has no such attribute");
    const size_t size = attribute->byte_stride();
    std::string bytes(mesh.num_points() * size, '\0');
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
        if (attribute->mapped_index(point).value() >= attribute->size())
            id.fail("the Draco data is damaged");
        attribute->GetMappedValue(point, &bytes[point.value() * size]);
    }
    return {std::move(bytes), componentOfDraco(attribute->data_type(), id), attribute->num_components(), normalized};
}

GltfAccessor dracoIndices(const draco::Mesh& mesh) {
    std::vector<uint32_t> indices;
    indices.reserve(size_t{3} * mesh.num_faces());
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face)
        for (const draco::PointIndex& corner : mesh.face(face))
            indices.push_back(corner.value());
    return {std::string(rawBytes(indices)), GltfComponent::UInt32, 1, false};
}

} // namespace

GltfArrays decodeDraco(const GltfFile& file, const JsonView& primitive, const JsonView& extension) {
    const std::string_view bytes = file.view(extension["bufferView"]);
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok())
        extension.fail("the Draco data is damaged (" + decoded.status().error_msg_string() + ")");
    const draco::Mesh& mesh = *decoded.value();

    GltfArrays arrays{.indices = dracoIndices(mesh)};
    for (const std::string& name : extension["attributes"].keys()) {
        const bool normalized = file.item("accessors", primitive["attributes"][name]).boolean("normalized", false);
        arrays.attributes.emplace(name, dracoAttribute(mesh, extension["attributes"][name], normalized));
    }
    return arrays;
}

} // namespace sightline
