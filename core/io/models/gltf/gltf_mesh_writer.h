#pragma once

#include "core/io/models/gltf/gltf_output.h"

namespace sightline {

/// Writes meshes with their materials and pictures, each once however often it is used.
class GltfMeshWriter {
public:
    explicit GltfMeshWriter(GltfOutput& output) : m_output(output) {}

    /// The number of a mesh that holds the parts' positions, without their origins.
    size_t mesh(const std::vector<Part>& parts, const std::string& name);

private:
    const Json& primitive(const Geometry& geometry);
    size_t material(const Part& part);
    Json materialJson(const Material& material);
    void addLayers(Json& json, const Material& material);
    void addTexture(Json& owner, const char* key, const Texture& texture);
    size_t image(const Image& image);

    GltfOutput& m_output;
    std::map<std::vector<const void*>, size_t> m_meshes;
    std::map<const Geometry*, Json> m_primitives;
    std::map<std::pair<const Material*, std::array<bool, 4>>, size_t> m_materials; ///< And what its geometry has.
    std::map<const Image*, size_t> m_images;
    std::map<std::tuple<const Image*, Wrap, Wrap, bool>, size_t> m_textures;
};

} // namespace sightline
