#include "core/io/models/gltf/gltf_cost.h"

#include "core/io/models/gltf/gltf_compression.h"
#include "core/io/models/gltf/gltf_nodes.h"
#include "core/io/models/model_limits.h"

#include <algorithm>

namespace sightline {
namespace {

constexpr uint64_t bytesOfGltfAccessor = 300;

} // namespace

void GltfCost::addNode(const JsonView& node) {
    const uint64_t instances = gltfInstanceCount(m_file, node);
    requireWithin(limits::nodes, m_nodes += 1 + instances);
    addBytes((1 + instances) * bytesOfOpenNode);
    if (const auto camera = node.find("camera"))
        addBytes(bytesOfOpenNode + m_file.item("cameras", *camera).string("name", "").size());
    if (const auto reference = node.find("mesh")) {
        const JsonView mesh = m_file.item("meshes", *reference);
        const uint64_t parts = std::max<uint64_t>(instances, 1) * mesh["primitives"].size();
        requireWithin(limits::parts, m_parts += parts);
        addBytes(parts * bytesOfOpenPart + mesh.string("name", "").size());
    }
}

void GltfCost::addPlacings(const JsonView& primitive, uint64_t placings) {
    requireWithin(limits::drawnCorners, m_drawnCorners += cornersOf(primitive) * placings);
}

void GltfCost::addReading(const JsonView& primitive, const JsonView& node) {
    const uint64_t corners = cornersOf(primitive);
    requireWithin(limits::vertices, m_vertices += std::min(countOf(primitive["attributes"].find("POSITION")), corners));
    requireWithin(limits::corners, m_corners += corners);
    const double mode = primitive.number("mode", 4);
    const bool isList = mode < 2 || mode == 4; // Strips and fans are unrolled.
    addBytes(bytesOfGltfAccessor + corners * sizeof(uint32_t) * (isList ? 1 : 4));
    addAccessors(primitive["attributes"], corners);
    for (const JsonView& target : primitive.items("targets"))
        addAccessors(target, corners);
    if (const auto draco = gltfDraco(primitive))
        addBytes(m_file.view((*draco)["bufferView"]).size());
    if (const auto weights = m_file.item("meshes", node["mesh"]).find("weights"))
        addBytes(weights->size() * sizeof(double));
    if (const auto weights = node.find("weights"))
        addBytes(weights->size() * sizeof(double));
    if (const auto reference = node.find("skin")) {
        const JsonView skin = m_file.item("skins", *reference);
        addBytes((skin["joints"].size() + countOf(skin.find("inverseBindMatrices"))) * sizeof(glm::mat4));
    }
}

uint64_t GltfCost::countOf(const std::optional<JsonView>& accessor) const {
    return accessor ? gltfSize(m_file.item("accessors", *accessor), "count") : 0;
}

uint64_t GltfCost::cornersOf(const JsonView& primitive) const {
    return countOf(primitive.has("indices") ? primitive["indices"] : primitive["attributes"].find("POSITION"));
}

void GltfCost::addAccessors(const JsonView& references, uint64_t mostItemsUsed) {
    addBytes(bytesOfGltfAccessor);
    for (const std::string& name : references.keys()) {
        const JsonView accessor = m_file.item("accessors", references[name]);
        const uint64_t count = gltfSize(accessor, "count");
        const uint64_t items = accessor.has("sparse") ? 2 * count : std::min(count, mostItemsUsed); // Made dense first.
        addBytes(bytesOfGltfAccessor + items * sizeof(glm::vec4));
    }
}

void GltfCost::addBytes(uint64_t bytes) {
    requireWithin(limits::unpackedBytes(m_fileSize), m_bytes += bytes);
}

} // namespace sightline
