#include "core/io/models/gltf/draco_messages.h"
#include "core/io/models/gltf/gltf_compression.h"
#include "core/io/models/importer_process.h"

#include <QIODevice>

namespace sightline {
namespace {

GltfArrays gltfArraysOf(const DracoArrays& decoded, const GltfFile& file, const JsonView& primitive) {
    const JsonView ids = (*gltfDraco(primitive))["attributes"];
    const auto accessorOf = [&](int64_t id, bool normalized) {
        const DracoArray array = decoded[id];
        if (array.width == 0)
            ids.fail("the Draco data lacks one of them");
        return GltfAccessor(array.bytes.toStdString(), static_cast<GltfComponent>(array.component), array.width,
                            normalized);
    };
    GltfArrays arrays{.indices = accessorOf(dracoIndicesId, false)};
    for (const std::string& name : ids.keys()) {
        const bool normalized = file.item("accessors", primitive["attributes"][name]).boolean("normalized", false);
        arrays.attributes.emplace(name, accessorOf(ids[name].integer(0, UINT32_MAX), normalized));
    }
    return arrays;
}

} // namespace

std::optional<JsonView> gltfDraco(const JsonView& primitive) {
    return gltfExtension(primitive, "KHR_draco_mesh_compression");
}

std::vector<GltfArrays> decodeDraco(const GltfFile& file, const std::vector<JsonView>& primitives,
                                    const ModelSource& source) {
    std::vector<GltfArrays> arrays(primitives.size());
    DracoRequest request;
    for (const JsonView& primitive : primitives) {
        if (const auto draco = gltfDraco(primitive)) {
            const std::string_view bytes = file.view((*draco)["bufferView"]);
            request << QByteArray::fromRawData(bytes.data(), std::ssize(bytes));
        }
    }
    if (request.isEmpty())
        return arrays;

    QByteArray input;
    QDataStream question(&input, QIODevice::WriteOnly);
    question << request;
    QDataStream answer(runImporter({"--draco", QString::number(source.size())}, input, source.progress));
    for (size_t i = 0; i < primitives.size(); ++i) {
        if (DracoArrays decoded; gltfDraco(primitives[i])) {
            answer >> decoded;
            arrays[i] = gltfArraysOf(decoded, file, primitives[i]);
        }
    }
    return arrays;
}

} // namespace sightline
