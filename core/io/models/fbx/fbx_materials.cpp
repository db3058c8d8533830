#include "core/io/models/fbx/fbx_materials.h"

#include "core/io/files.h"

#include <QByteArray>

#include <algorithm>
#include <cmath>

namespace sightline {
namespace {

/// Of a texture, or of the "Video" that holds its picture.
std::string_view fullFbxPath(const FbxObject& object) {
    for (const char* key : {"FileName", "Filename"})
        if (const std::string_view path = object.record[key].value().text(); !path.empty())
            return path;
    for (const FbxProperties::Property& property : object.properties.own()) // Arnold's and OSL's bitmaps.
        if (property.name.ends_with("|filename") || property.name.ends_with("|Filename"))
            return property.values[0].text();
    return {};
}

std::string_view fbxFileName(const FbxObject& object) {
    const std::string_view relative = object.record["RelativeFilename"].value().text();
    return relative.empty() ? fullFbxPath(object) : relative;
}

/// Follows layered textures, and shaders such as a normal map's, to the first one that has a picture.
const FbxObject* fbxFileTexture(const FbxObject* texture) {
    constexpr int mostSteps = 16;
    for (int step = 0; texture && step < mostSteps; ++step) {
        if (!fbxFileName(*texture).empty())
            return texture;
        const auto next = std::ranges::find_if(texture->inputs, [](const FbxObject::Input& input) {
            return input.object->kind.ends_with("Texture") || input.object->kind == "Video";
        });
        texture = next == texture->inputs.end() ? nullptr : next->object;
    }
    return nullptr;
}

bool hasFbxContent(const FbxObject& video) {
    return !video.record["Content"].value().text().empty();
}

/// A text file has it as base64, in one piece or several.
std::string fbxContentOf(const FbxObject& video) {
    const FbxRecord& content = video.record["Content"];
    if (content.value().type == 'R')
        return std::string(content.value().text());
    std::string bytes;
    for (const FbxValue& piece : content.values)
        bytes +=
            QByteArray::fromBase64(QByteArray::fromRawData(piece.bytes.data(), std::ssize(piece.bytes))).toStdString();
    return bytes;
}

} // namespace

FbxMaterials::FbxMaterials(const FbxDocument& document, const ModelSource& source)
    : m_source(source), m_packer(source) {
    for (const FbxObject& node : document.objects())
        if (node.kind == "Model")
            for (const FbxObject* material : node.all("Material"))
                if (!m_shadings.contains(material))
                    m_shadings.emplace(material, readFbxShading(document, *material));
    loadImages(document, source);
}

void FbxMaterials::loadImages(const FbxDocument& document, const ModelSource& source) {
    std::map<std::string_view, const FbxObject*> embedded; // Of several that show one picture, only one holds it.
    std::vector<const FbxObject*> textures;
    std::vector<std::string> names;
    for (const FbxObject& object : document.objects()) {
        if (object.kind == "Video" && hasFbxContent(object))
            embedded.emplace(fbxFileName(object), &object);
        if (!m_shadings.contains(&object))
            continue;
        for (const FbxObject*& texture : m_shadings.at(&object).textures) {
            texture = fbxFileTexture(texture);
            if (texture)
                m_uvSets.insert(texture->properties.text("UVSet"));
            if (texture && m_images.emplace(fbxFileName(*texture), nullptr).second) {
                textures.push_back(texture);
                names.emplace_back(fbxFileName(*texture));
            }
        }
    }
    m_uvSets.erase("");
    const auto images = source.textures(names, [&](size_t i) -> EncodedImage {
        for (const FbxObject* video : textures[i]->all("Video"))
            if (hasFbxContent(*video))
                return {fbxContentOf(*video), decodeText(names[i])};
        if (const auto found = embedded.find(names[i]); found != embedded.end())
            return {fbxContentOf(*found->second), decodeText(names[i])};
        try {
            return readEncodedImage(source.locate(names[i]));
        } catch (const Error&) {
            if (fullFbxPath(*textures[i]).empty())
                throw;
            return readEncodedImage(source.locate(fullFbxPath(*textures[i])));
        }
    });
    for (size_t i = 0; i < names.size(); ++i)
        m_images[fbxFileName(*textures[i])] = images[i];
}

Texture FbxMaterials::textureOf(const FbxObject* texture, std::string_view secondUvSet) const {
    if (!texture || !m_images.at(fbxFileName(*texture)))
        return {};
    const FbxProperties& properties = texture->properties;
    const auto pair = [&](const char* name, const char* olderName, double fallback) {
        const FbxProperties::Property older{{}, texture->record[olderName].values};
        if (properties.states(name) || older.values.size() != 2)
            return glm::dvec2(properties.vector(name, fallback));
        return glm::dvec2(older.number(fallback), FbxProperties::Property{{}, older.values.last(1)}.number(fallback));
    };
    // With v upwards, coordinates are scaled and then turned, each about a pivot, and then moved.
    const glm::dvec2 scale = glm::clamp(pair("Scaling", "ModelUVScaling", 1), -1e9, 1e9);
    const double angle = glm::radians(std::remainder(properties.vector("Rotation").z, 360));
    const glm::dmat2 turn(std::cos(angle), std::sin(angle), -std::sin(angle), std::cos(angle));
    const glm::dvec2 turnPivot = properties.vector("TextureRotationPivot");
    const glm::dvec2 scalePivot = properties.vector("TextureScalingPivot");
    const glm::dvec2 topLeft = pair("Translation", "ModelUVTranslation", 0) + turnPivot +
                               turn * (scalePivot + scale * (glm::dvec2(0, 1) - scalePivot) - turnPivot);
    const auto wrap = [&](const char* name) { return properties.integer(name) == 1 ? Wrap::Clamp : Wrap::Repeat; };
    return {.image = m_images.at(fbxFileName(*texture)),
            .uvSet = !secondUvSet.empty() && properties.text("UVSet") == secondUvSet ? 1 : 0,
            .offset = glm::length(topLeft) < 1e9 ? glm::vec2(topLeft.x, 1 - topLeft.y) : glm::vec2(0),
            .rotation = static_cast<float>(angle),
            .scale = scale,
            .wrapU = wrap("WrapModeU"),
            .wrapV = wrap("WrapModeV")};
}

ImagePtr FbxMaterials::inverted(const ImagePtr& image) {
    ImagePtr& known = m_inverted[image];
    if (!known)
        known = madeImage(m_source, image->name, image->size, [&](const glm::vec2& place) {
            return glm::u8vec4(glm::u8vec3(255) - glm::u8vec3(texelNear(*image, place)), 255);
        });
    return known;
}

std::shared_ptr<const Material> FbxMaterials::get(const FbxObject& material, std::string_view secondUvSet) {
    using enum FbxShading::Map;
    std::shared_ptr<const Material>& known = m_made[{&material, secondUvSet}];
    if (known)
        return known;
    FbxShading shading = m_shadings.at(&material);
    const auto map = [&](FbxShading::Map which) { return textureOf(shading.textures[which], secondUvSet); };
    SeparateMaps maps{.color = map(Color),
                      .opacity = map(Opacity),
                      .metallic = map(Metallic),
                      .roughness = map(Roughness),
                      .normal = map(Normal),
                      .bump = map(Bump),
                      .emission = map(Emission)};
    if (const Texture glossiness = map(Glossiness); glossiness.image) {
        maps.roughness = glossiness;
        maps.roughness.image = inverted(glossiness.image);
    }
    m_packer.apply(maps, shading.material);
    shading.material.occlusionMap = map(Occlusion);
    return known = std::make_shared<const Material>(std::move(shading.material));
}

} // namespace sightline
