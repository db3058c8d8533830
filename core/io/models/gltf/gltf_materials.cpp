#include "core/io/models/gltf/gltf_materials.h"

#include "core/io/image_codec.h"

#include <algorithm>
#include <map>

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

    std::vector<std::shared_ptr<const Material>> read() {
        const auto items = m_file.json().items("materials");
        std::vector<std::shared_ptr<const Material>> materials;
        materials.reserve(items.size());
        for (const JsonView& item : items) {
            const auto material = std::make_shared<Material>();
            readMaterial(item, *material);
            materials.push_back(material);
        }
        loadImages();
        return materials;
    }

private:
    void readMaterial(const JsonView& json, Material& material) {
        material = {.name = json.string("name", ""), .color = glm::vec4(1), .metallic = 1, .roughness = 1};
        if (const auto glossy = gltfExtension(json, "KHR_materials_pbrSpecularGlossiness")) {
            readColor(*glossy, "diffuse", material);
            material.metallic = 0;
            if (!glossy->has("specularGlossinessTexture"))
                material.roughness = 1 - gltfFactor(*glossy, "glossinessFactor", 1);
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
        const auto glass = gltfExtension(json, "KHR_materials_transmission");
        const float transmission = glass ? gltfFactor(*glass, "transmissionFactor", 0) : 0;
        if (transmission > 0 && !glass->has("transmissionTexture")) { // Nothing is refracted, but windows stay clear.
            material.alphaMode = AlphaMode::Blend;
            material.color.a *= 1 - 0.75F * transmission;
        }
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
        texture.uvSet = uvSet == 1 ? 1 : 0;
        if (uvSet > 1)
            m_source.warnings.emplace_back("only two sets of texture coordinates are read; a texture uses the first");
        return use;
    }

    EncodedImage encodedImage(const JsonView& image, const std::string& name) const {
        if (image.has("bufferView"))
            return {std::string(m_file.view(image["bufferView"])), name};
        if (auto bytes = GltfFile::embeddedBytes(image["uri"].string()))
            return {*std::move(bytes), name};
        return readEncodedImage(m_file.locate(image["uri"].string()));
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
    std::map<size_t, std::vector<Texture*>> m_uses; ///< By image.
};

} // namespace

std::vector<std::shared_ptr<const Material>> readGltfMaterials(const GltfFile& file, const ModelSource& source) {
    return GltfMaterialReader(file, source).read();
}

} // namespace sightline
