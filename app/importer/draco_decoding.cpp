#include "app/importer/draco_decoding.h"

#include "core/io/models/gltf/draco_messages.h"
#include "core/io/models/gltf/gltf_accessor.h"
#include "core/support/parallel.h"

#include <QIODevice>
#include <draco/compression/decode.h>

#include <utility>

namespace sightline {
namespace {

GltfComponent componentOfDraco(draco::DataType type) {
    switch (type) {
    case draco::DT_INT8: return GltfComponent::Int8;
    case draco::DT_UINT8: return GltfComponent::UInt8;
    case draco::DT_INT16: return GltfComponent::Int16;
    case draco::DT_UINT16: return GltfComponent::UInt16;
    case draco::DT_UINT32: return GltfComponent::UInt32;
    case draco::DT_FLOAT32: return GltfComponent::Float;
    default: throw Error("its Draco data has a type that glTF does not allow");
    }
}

DracoArray dracoAttribute(const draco::Mesh& mesh, const draco::PointAttribute& attribute) {
    const qsizetype size = attribute.byte_stride();
    QByteArray bytes(mesh.num_points() * size, '\0');
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
        if (attribute.mapped_index(point).value() >= attribute.size())
            throw Error("its Draco data is damaged");
        attribute.GetMappedValue(point, bytes.data() + point.value() * size);
    }
    return {static_cast<qint32>(componentOfDraco(attribute.data_type())), attribute.num_components(), bytes};
}

DracoArray dracoIndices(const draco::Mesh& mesh) {
    static_assert(sizeof(draco::Mesh::Face) == 3 * sizeof(uint32_t));
    QByteArray bytes;
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face)
        bytes.append(reinterpret_cast<const char*>(&mesh.face(face)), sizeof(draco::Mesh::Face));
    return {static_cast<qint32>(GltfComponent::UInt32), 1, bytes};
}

DracoArrays dracoArraysOf(const QByteArray& compressed) {
    draco::DecoderBuffer buffer;
    buffer.Init(compressed.constData(), compressed.size());
    const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok())
        throw Error("its Draco data is damaged (" + decoded.status().error_msg_string() + ")");
    const draco::Mesh& mesh = *decoded.value();
    DracoArrays arrays{{dracoIndicesId, dracoIndices(mesh)}};
    for (int i = 0; i < mesh.num_attributes(); ++i)
        arrays[mesh.attribute(i)->unique_id()] = dracoAttribute(mesh, *mesh.attribute(i));
    return arrays;
}

} // namespace

QByteArray answerDracoRequest(const QByteArray& input) {
    DracoRequest request;
    QDataStream question(input);
    question >> request;
    std::vector<DracoArrays> meshes(request.size());
    parallelFor(meshes.size(), 1,
                [&](size_t i, size_t) { meshes[i] = dracoArraysOf(request.at(static_cast<qsizetype>(i))); });
    QByteArray answer;
    for (QDataStream stream(&answer, QIODevice::WriteOnly); DracoArrays & mesh : meshes)
        stream << std::exchange(mesh, {});
    return answer;
}

} // namespace sightline
