#include "core/io/models/gltf/gltf_compression.h"

#include "core/io/models/gltf/meshopt_version1.h"

#include <meshoptimizer.h>

namespace sightline {
namespace {

void undoMeshoptFilter(const JsonView& extension, std::string& bytes, size_t count, size_t stride) {
    const std::string filter = extension.string("filter", "NONE");
    if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8))
        meshopt_decodeFilterOct(bytes.data(), count, stride);
    else if (filter == "QUATERNION" && stride == 8)
        meshopt_decodeFilterQuat(bytes.data(), count, stride);
    else if (filter == "EXPONENTIAL" && stride % 4 == 0)
        meshopt_decodeFilterExp(bytes.data(), count, stride);
    else if (filter == "COLOR" && (stride == 4 || stride == 8))
        undoMeshoptColorFilter(bytes, stride);
    else if (filter != "NONE")
        extension.fail("its filter is unknown or does not suit its stride");
}

size_t meshoptStride(const JsonView& extension) {
    return extension["byteStride"].integer(2, 256);
}

} // namespace

std::optional<JsonView> gltfMeshopt(const JsonView& owner) {
    const auto newer = gltfExtension(owner, "KHR_meshopt_compression");
    return newer ? newer : gltfExtension(owner, "EXT_meshopt_compression");
}

uint64_t meshoptDecodedSize(const JsonView& extension) {
    return gltfSize(extension, "count") * meshoptStride(extension);
}

std::string decodeMeshopt(const JsonView& extension, std::string_view compressed) {
    const size_t count = gltfSize(extension, "count");
    const size_t stride = meshoptStride(extension);
    constexpr size_t greatestRatio = 1024; // Of a block of elements that are all the same.
    if (count * stride > greatestRatio * compressed.size())
        extension.fail("its count of " + std::to_string(count) + " is more than its bytes can hold");

    // The library asserts these conditions, where it might have returned an error.
    const std::string mode = extension["mode"].string();
    const bool suitsIndices = stride == 2 || stride == 4;
    int (*decode)(void*, size_t, size_t, const unsigned char*, size_t) = nullptr;
    if (mode == "ATTRIBUTES" && stride % 4 == 0)
        decode = meshopt_decodeVertexBuffer;
    else if (mode == "TRIANGLES" && suitsIndices && count % 3 == 0)
        decode = meshopt_decodeIndexBuffer;
    else if (mode == "INDICES" && suitsIndices)
        decode = meshopt_decodeIndexSequence;
    else
        extension.fail("its mode is unknown or does not suit its stride and count");
    std::string bytes(count * stride, '\0');
    const auto* data = reinterpret_cast<const unsigned char*>(compressed.data());
    const bool isVersion1 = mode == "ATTRIBUTES" && compressed.starts_with(meshoptVersion1Mark);
    if (isVersion1 ? !decodeMeshoptVersion1(bytes, stride, compressed)
                   : decode(bytes.data(), count, stride, data, compressed.size()) != 0)
        extension.fail("the compressed data is damaged");
    undoMeshoptFilter(extension, bytes, count, stride);
    return bytes;
}

} // namespace sightline
