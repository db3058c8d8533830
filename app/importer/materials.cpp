#include "app/importer/conversion.h"
#include "core/io/image_codec.h"
#include "core/io/models/texture_packing.h"

#include <algorithm>

namespace sightline {
namespace {

constexpr std::array<std::pair<aiTextureType, Texture SeparateMaps::*>, 4> assimpMapKinds{{
    {aiTextureType_DIFFUSE, &SeparateMaps::color},
    {aiTextureType_OPACITY, &SeparateMaps::opacity},
    {aiTextureType_HEIGHT, &SeparateMaps::bump},
    {aiTextureType_EMISSIVE, &SeparateMaps::emission},
}};

std::string textureName(const aiMaterial& material, aiTextureType type) {
    aiString name;
    material.GetTexture(type, 0, &name);
    return fromAssimp(name);
}

std::map<std::string, ImagePtr> loadImportedImages(const aiScene& imported, const ModelSource& source) {
    std::map<std::string, ImagePtr> images;
    std::vector<std::string> names;
    for (const aiMaterial* material : std::span(imported.mMaterials, imported.mNumMaterials))
        for (const auto& [type, map] : assimpMapKinds)
            if (const std::string name = textureName(*material, type);
                !name.empty() && images.emplace(name, nullptr).second)
                names.push_back(name);
    const auto loaded = source.textures(names, [&](size_t i) { return readEncodedImage(source.locate(names[i])); });
    for (size_t i = 0; i < names.size(); ++i)
        images[names[i]] = loaded[i];
    return images;
}

float unitFraction(float value) {
    return value > 0 ? std::min(value, 1.0F) : 0;
}

Material plainValuesOf(const aiMaterial& from) {
    Material material{.name = fromAssimp(from.GetName())};
    if (aiColor4D color; from.Get(AI_MATKEY_COLOR_DIFFUSE, color) == AI_SUCCESS)
        material.color = {unitFraction(color.r), unitFraction(color.g), unitFraction(color.b), 1};
    if (aiColor4D color; from.Get(AI_MATKEY_COLOR_EMISSIVE, color) == AI_SUCCESS)
        material.emission = {unitFraction(color.r), unitFraction(color.g), unitFraction(color.b)};
    float value = 0;
    if (from.Get(AI_MATKEY_OPACITY, value) == AI_SUCCESS && value > 0) // Exporters disagree on which end is opaque.
        material.color.a = unitFraction(value);
    if (from.Get(AI_MATKEY_SHININESS, value) == AI_SUCCESS)
        material.roughness = roughnessOfShininess(value);
    return material;
}

Texture placementOf(const aiMaterial& from, aiTextureType type) {
    aiUVTransform transform;
    from.Get(AI_MATKEY_UVTRANSFORM(type, 0), transform);
    return textureWithUpwardV({transform.mScaling.x, transform.mScaling.y},
                              {transform.mTranslation.x, transform.mTranslation.y});
}

} // namespace

std::vector<std::shared_ptr<const Material>> convertMaterials(const aiScene& imported, const ModelSource& source) {
    auto images = loadImportedImages(imported, source);
    MapPacker packer(source);
    std::vector<std::shared_ptr<const Material>> materials;
    for (const aiMaterial* from : std::span(imported.mMaterials, imported.mNumMaterials)) {
        Material material = plainValuesOf(*from);
        SeparateMaps maps;
        for (const auto& [type, map] : assimpMapKinds) {
            if (const ImagePtr& image = images[textureName(*from, type)]) {
                maps.*map = placementOf(*from, type);
                (maps.*map).image = image;
            }
        }
        packer.apply(maps, material);
        const bool madeUp = material.name == AI_DEFAULT_MATERIAL_NAME && !maps.color.image;
        materials.push_back(madeUp ? nullptr : std::make_shared<const Material>(std::move(material)));
    }
    return materials;
}

} // namespace sightline
