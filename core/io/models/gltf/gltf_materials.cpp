#include "core/io/models/gltf/gltf_materials.h"

#include "core/io/image_codec.h"
#include "core/io/models/gltf/gltf_glossiness.h"
#include "core/io/models/gltf/gltf_layers.h"

#include <algorithm>
#include <map>
#include <set>

namespace sightline {
namespace {

/// The number under `key`, kept from zero to `most`.
float gltfFactor(const JsonView& owner, std::string_view key, double fallback, double most = 1) {
    return static_cast<float>(std::clamp(owner.number(key, fallback), 0.0, most));
}

Wrap gltfWrap(const JsonView& sampler, std::string_view key) {
    const auto found = std::ranges::find(gltfWrapCodes, sampler.number(key, 0));
    return found == gltfWrapCodes.end() ? Wrap::Repeat : static_cast<Wrap>(found - gltfWrapCodes.begin());
}

class GltfMaterialReader {
public:
    GltfMaterialReader(const GltfFile& file, const ModelSource& source) : m_file(file), m_source(source) {}

    std::vector<GltfMaterial> read() {
        const auto items = m_file.json().items("materials");
        std::vector<GltfMaterial> materials;
        materials.reserve(items.size());
        for (const JsonView& item : items) {
            const auto material = std::make_shared<Material>();
            m_mapsOfMaterial.clear();
            readMaterial(item, *material);
            readLayers(item, *material);
            materials.push_back({material, chooseUvSets(*material)});
        }
        loadImages();
        GlossinessConverter converter(m_source);
        for (const auto& [material, factors] : m_glossy)
            converter.convert(*material, factors);
        return materials;
    }

private:
    void readMaterial(const JsonView& json, Material& material) {
        material = {.name = json.string("name", ""), .color = glm::vec4(1), .metallic = 1, .roughness = 1};
        if (const auto glossy = gltfExtension(json, "KHR_materials_pbrSpecularGlossiness")) {
            readColor(*glossy, "diffuse", material);
            readTexture(*glossy, "specularGlossinessTexture", material.metallicRoughnessMap);
            const auto specular = glossy->find("specularFactor");
            m_glossy.emplace_back(&material,
                                  glm::vec4(specular ? glm::clamp(specular->vec3(), 0.0, 1.0) : glm::dvec3(1),
                                            gltfFactor(*glossy, "glossinessFactor", 1)));
        } else if (const auto pbr = json.find("pbrMetallicRoughness")) {
            readColor(*pbr, "baseColor", material);
            material.metallic = gltfFactor(*pbr, "metallicFactor", 1);
            material.roughness = gltfFactor(*pbr, "roughnessFactor", 1);
            readTexture(*pbr, "metallicRoughnessTexture", material.metallicRoughnessMap);
        }
        if (const auto normal = readTexture(json, "normalTexture", material.normalMap))
            material.normalScale = static_cast<float>(std::clamp(normal->number("scale", 1), -1e3, 1e3));
        if (const auto occlusion = readTexture(json, "occlusionTexture", material.occlusionMap))
            material.occlusionStrength = gltfFactor(*occlusion, "strength", 1);
        readTexture(json, "emissiveTexture", material.emissionMap);
        if (const auto emission = json.find("emissiveFactor"))
            material.emission = glm::clamp(emission->vec3(), 0.0, 1e6);
        if (const auto strength = gltfExtension(json, "KHR_materials_emissive_strength"))
            material.emission *= gltfFactor(*strength, "emissiveStrength", 1, 1e9);
        material.doubleSided = json.boolean("doubleSided", false);
        material.unlit = gltfExtension(json, "KHR_materials_unlit").has_value();
        readTransparency(json, material);
    }

    void readColor(const JsonView& owner, const std::string& prefix, Material& material) {
        if (const auto factor = owner.find(prefix + "Factor"))
            material.color = glm::clamp(factor->vec4(), 0.0, 1.0);
        readTexture(owner, prefix + "Texture", material.colorMap);
    }

    static void readTransparency(const JsonView& json, Material& material) {
        const std::string mode = json.string("alphaMode", "OPAQUE");
        material.alphaMode = mode == "BLEND" ? AlphaMode::Blend : mode == "MASK" ? AlphaMode::Mask : AlphaMode::Opaque;
        material.alphaCutoff = gltfFactor(json, "alphaCutoff", 0.5, 2);
    }

    void readLayers(const JsonView& json, Material& material) {
        for (const auto& [extension, key, member, most] : gltfLayerNumbers)
            if (const auto layer = gltfExtension(json, extension))
                material.*member = gltfFactor(*layer, key, material.*member, most);
        for (const auto& [extension, key, member, most] : gltfLayerColors)
            if (const auto layer = gltfExtension(json, extension); layer && layer->has(key))
                material.*member = glm::clamp((*layer)[key].vec3(), 0.0, most);
        for (const auto& [extension, key, member, most] : gltfLayerMaps)
            if (const auto layer = gltfExtension(json, extension))
                readTexture(*layer, key, material.*member);
        material.ior = material.ior == 0 ? 1000 : std::max(material.ior, 1.0F); // Zero stands for infinity.
    }

    /// Renumbers the sets that the maps use as 0 and 1. Those two keep their numbers.
    GltfUvSets chooseUvSets(Material& material) const {
        std::set<int> used;
        for (const Texture* texture : m_mapsOfMaterial)
            used.insert(texture->uvSet);
        GltfUvSets sets{0, 1};
        auto later = used.upper_bound(1);
        for (int& set : sets)
            if (!used.contains(set) && later != used.end())
                set = *later++;
        if (later != used.end())
            m_source.warnings.emplace_back("a material uses more than two sets of texture coordinates; some of its "
                                           "textures use another's");
        forEachMap(material, [&](Texture& texture) { texture.uvSet = texture.uvSet == sets[1] ? 1 : 0; });
        return sets;
    }

    /// Returns the JSON under `key`. The image follows in loadImages.
    std::optional<JsonView> readTexture(const JsonView& owner, const std::string& key, Texture& texture) {
        auto use = owner.find(key);
        if (!use)
            return use;
        const JsonView json = m_file.item("textures", (*use)["index"]);
        if (const auto image = gltfExtension(json, "EXT_texture_webp").value_or(json).find("source"))
            m_uses[gltfIndex(*image, m_file.json()["images"].size())].push_back(&texture);
        if (json.has("sampler")) {
            const JsonView sampler = m_file.item("samplers", json["sampler"]);
            texture.wrapU = gltfWrap(sampler, "wrapS");
            texture.wrapV = gltfWrap(sampler, "wrapT");
            texture.nearest = sampler.number("magFilter", 0) == gltfNearestCode;
        }
        double uvSet = use->number("texCoord", 0);
        if (const auto transform = gltfExtension(*use, "KHR_texture_transform")) {
            constexpr double most = 1e9;
            if (const auto offset = transform->find("offset"))
                texture.offset = glm::clamp(offset->vec2(), -most, most);
            if (const auto scale = transform->find("scale"))
                texture.scale = glm::clamp(scale->vec2(), -most, most);
            texture.rotation = static_cast<float>(std::clamp(transform->number("rotation", 0), -most, most));
            uvSet = transform->number("texCoord", uvSet);
        }
        texture.uvSet = static_cast<int>(std::clamp(uvSet, 0.0, 1000.0));
        m_mapsOfMaterial.push_back(&texture);
        return use;
    }

    EncodedImage encodedImage(const JsonView& image, const std::string& name) const {
        if (image.has("bufferView"))
            return {std::string(m_file.view(image["bufferView"])), name};
        if (auto bytes = GltfFile::embeddedBytes(image["uri"].string()))
            return {*std::move(bytes), name};
        return readEncodedImage(m_source.locateUri(image["uri"].string()));
    }

    void loadImages() const {
        std::vector<JsonView> items;
        std::vector<std::string> names;
        for (const auto& [index, textures] : m_uses) {
            const JsonView& item = items.emplace_back(m_file.json()["images"].at(index));
            const std::string uri = item.string("uri", "data:");
            names.push_back(uri.starts_with("data:") ? item.string("name", "image " + std::to_string(index)) : uri);
        }
        const auto images = m_source.textures(names, [&](size_t i) { return encodedImage(items[i], names[i]); });
        for (auto image = images.begin(); const auto& [index, textures] : m_uses) {
            for (Texture* texture : textures)
                texture->image = *image;
            ++image;
        }
    }

    const GltfFile& m_file;
    const ModelSource& m_source;
    std::map<size_t, std::vector<Texture*>> m_uses;        ///< By image.
    std::vector<const Texture*> m_mapsOfMaterial;          ///< Those that the one being read has.
    std::vector<std::pair<Material*, glm::vec4>> m_glossy; ///< With their specular colour and glossiness.
};

} // namespace

std::vector<GltfMaterial> readGltfMaterials(const GltfFile& file, const ModelSource& source) {
    return GltfMaterialReader(file, source).read();
}

} // namespace sightline
