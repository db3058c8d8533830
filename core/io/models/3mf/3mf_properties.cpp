#include "core/io/models/3mf/3mf_properties.h"

#include "core/io/files.h"
#include "core/io/models/mesh_building.h"
#include "core/io/models/raw_bytes.h"
#include "core/io/models/texture_packing.h"
#include "core/support/text.h"

#include <QByteArray>
#include <QList>
#include <glm/ext/vector_uint3_sized.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace sightline {
namespace {

using CornerColors = std::array<glm::vec4, 3>; ///< Linear.

/// "#RRGGBB" or "#RRGGBBAA".
glm::u8vec4 threeMfColor(XmlNode element, std::string_view attribute) {
    std::string_view text = xmlAttribute(element, attribute);
    text.remove_prefix(text.starts_with('#') ? 1 : 0);
    uint32_t bits = 0;
    if ((text.size() != 6 && text.size() != 8) ||
        std::from_chars(text.data(), text.data() + text.size(), bits, 16).ptr != text.data() + text.size())
        failAt(element, "expected a colour such as #804020, found " + inQuotes(decodeText(text.substr(0, 40))));
    bits = text.size() == 6 ? bits << 8 | 0xff : bits;
    return {bits >> 24, bits >> 16, bits >> 8, bits};
}

Wrap threeMfWrap(XmlNode element, std::string_view attribute) {
    const std::string_view style = xmlAttribute(element, attribute);
    return style == "mirror" ? Wrap::Mirror : style == "clamp" || style == "none" ? Wrap::Clamp : Wrap::Repeat;
}

glm::vec4 nearestTexel(const Texture& texture, const glm::vec2& uv) {
    const auto wrapped = [](float place, Wrap wrap) {
        return wrap == Wrap::Repeat  ? glm::fract(place)
               : wrap == Wrap::Clamp ? place
                                     : 1 - std::abs(2 * glm::fract(place / 2) - 1);
    };
    return colorBytesToLinear(texelNear(*texture.image, {wrapped(uv.x, texture.wrapU), wrapped(uv.y, texture.wrapV)}));
}

glm::vec4 layerOver(const glm::vec4& below, const glm::vec4& layer, bool multiplies) {
    return {multiplies ? below * layer : glm::mix(below, layer, layer.a)};
}

glm::u8vec4 opaqueBytesOf(const glm::vec4& color) {
    return linearToColorBytes({glm::vec3(color), 1});
}

uint32_t keyOfColor(const glm::u8vec4& color) {
    return loadRaw<uint32_t>(reinterpret_cast<const char*>(&color));
}

} // namespace

ThreeMfProperties::ThreeMfProperties(XmlNode resources, const ZipArchive& archive, const ModelSource& source)
    : m_source(source), m_materials{clay()} {
    add({.color = glm::vec4(1)});
    readTextures(resources, archive);
    for (const XmlNode element : resources) {
        const std::string_view kind = localName(element.name());
        Group group;
        if (kind == "basematerials") {
            for (const XmlNode base : xmlChildren(element, "base"))
                addMaterialTo(group, decodeText(xmlAttribute(base, "name")),
                              xmlAttribute(base, "displaycolor").empty() ? linearToColorBytes(clay()->color)
                                                                         : threeMfColor(base, "displaycolor"));
        } else if (kind == "colorgroup") {
            for (const XmlNode color : xmlChildren(element, "color"))
                group.colors.push_back(threeMfColor(color, "color"));
        } else if (kind == "compositematerials") {
            group = readComposites(element);
        } else if (kind == "texture2dgroup") {
            group = readTextureGroup(element);
        } else if (kind == "multiproperties") {
            group = readLayers(element);
        } else {
            continue;
        }
        m_groups[xmlIndex(element, xmlAttribute(element, "id"))] = std::move(group);
    }
}

void ThreeMfProperties::readTextures(XmlNode resources, const ZipArchive& archive) {
    const std::vector<XmlNode> elements = xmlChildren(resources, "texture2d");
    std::vector<std::string> names;
    names.reserve(elements.size());
    for (const XmlNode element : elements)
        names.push_back(decodeText(xmlAttribute(element, "path")));
    const std::vector<ImagePtr> images = m_source.textures(names, [&](size_t i) {
        return EncodedImage{archive.read(names[i], m_source.progress), names[i].substr(names[i].rfind('/') + 1)};
    });
    for (size_t i = 0; i < elements.size(); ++i) {
        const Texture texture{.image = images[i],
                              .wrapU = threeMfWrap(elements[i], "tilestyleu"),
                              .wrapV = threeMfWrap(elements[i], "tilestylev"),
                              .nearest = xmlAttribute(elements[i], "filter") == "nearest"};
        m_textures[xmlIndex(elements[i], xmlAttribute(elements[i], "id"))] =
            images[i] ? add({.name = images[i]->name, .color = glm::vec4(1), .colorMap = texture}) : 0;
    }
}

void ThreeMfProperties::addMaterialTo(Group& group, const std::string& name, const glm::u8vec4& color) {
    Material material{.name = name, .color = colorBytesToLinear(color)};
    if (color.a == 0) // Exporters leave it so when they mean nothing by it.
        material.color.a = 1;
    material.alphaMode = material.color.a < 1 ? AlphaMode::Blend : AlphaMode::Opaque;
    group.kind = Group::Kind::Materials;
    group.material = add(std::move(material)) - static_cast<uint32_t>(group.colors.size());
    group.colors.push_back(color);
}

ThreeMfProperties::Group ThreeMfProperties::readComposites(XmlNode element) {
    const auto bases = m_groups.find(xmlIndex(element, xmlAttribute(element, "matid")));
    const std::vector<uint32_t> items = xmlIndices(element, xmlAttribute(element, "matindices"));
    if (bases == m_groups.end() || items.empty() || std::ranges::max(items) >= bases->second.colors.size())
        failAt(element, "mixes materials that are not there");
    Group group;
    for (const XmlNode composite : xmlChildren(element, "composite")) {
        const std::vector<double> shares = xmlNumbers(composite, xmlAttribute(composite, "values"));
        glm::dvec4 sum(0);
        for (size_t i = 0; i < std::min(items.size(), shares.size()); ++i)
            sum += shares[i] * glm::dvec4(glm::vec3(colorBytesToLinear(bases->second.colors[items[i]])), 1);
        addMaterialTo(group, "Composite", sum.a > 0 ? opaqueBytesOf(sum / sum.a) : bases->second.colors[items[0]]);
    }
    return group;
}

ThreeMfProperties::Group ThreeMfProperties::readTextureGroup(XmlNode element) const {
    const auto texture = m_textures.find(xmlIndex(element, xmlAttribute(element, "texid")));
    if (texture == m_textures.end())
        failAt(element, "names a texture that is not there");
    Group group{.kind = Group::Kind::Texture, .material = texture->second};
    for (const XmlNode item : xmlChildren(element, "tex2coord"))
        group.uvs.emplace_back(xmlNumber(item, xmlAttribute(item, "u")), 1 - xmlNumber(item, xmlAttribute(item, "v")));
    return group;
}

ThreeMfProperties::Group ThreeMfProperties::readLayers(XmlNode element) {
    Group group{.kind = Group::Kind::Layers,
                .layers = xmlIndices(element, xmlAttribute(element, "pids")),
                .multiplies = {true}}; // The first layer lies on white, and is opaque.
    requireWithin(limits::propertyLayers, group.layers.size());
    for (const QByteArray& method :
         QByteArray::fromStdString(std::string(xmlAttribute(element, "blendmethods"))).simplified().split(' '))
        group.multiplies.push_back(method == "multiply");
    group.multiplies.resize(group.layers.size());
    for (const XmlNode item : xmlChildren(element, "multi"))
        group.stacks.push_back(xmlIndices(item, xmlAttribute(item, "pindices")));
    return group;
}

const ThreeMfProperties::Group* ThreeMfProperties::groupOf(const ThreeMfChoice& choice) {
    const auto found = m_groups.find(choice.group);
    if (found != m_groups.end() && std::ranges::max(choice.items) < found->second.size())
        return &found->second;
    if (choice.group != ThreeMfChoice::none)
        warnOnce("left out colours or materials that triangles name but the file does not have");
    return nullptr;
}

ThreeMfPaint ThreeMfProperties::paintOf(const ThreeMfChoice& choice) {
    const Group* group = groupOf(choice);
    if (!group)
        return {};
    if (group->kind == Group::Kind::Materials)
        return {group->material + choice.items[0]};
    if (group->kind == Group::Kind::Layers)
        return paintOfLayers(*group, choice);
    ThreeMfPaint paint{group->material};
    for (size_t corner = 0; corner < 3; ++corner) {
        if (group->kind == Group::Kind::Texture)
            paint.uvs[corner] = group->uvs[choice.items[corner]];
        else // Alpha only tells how layers mix.
            paint.colors[corner] = {glm::u8vec3(group->colors[choice.items[corner]]), 255};
    }
    return paint;
}

/// A material has one colour map, which the corners' colours multiply. A texture that is mixed over one colour becomes
/// such a map. What cannot be put that way is taken at the corners.
ThreeMfPaint ThreeMfProperties::paintOfLayers(const Group& group, const ThreeMfChoice& choice) {
    constexpr std::string_view simplified = "layers of colours and textures are simplified, to one texture at a time";
    ThreeMfPaint paint{byCorner};
    CornerColors tint{glm::vec4(1), glm::vec4(1), glm::vec4(1)};
    for (size_t level = 0; level < group.layers.size(); ++level) {
        ThreeMfChoice own{group.layers[level]};
        for (size_t corner = 0; corner < 3; ++corner) {
            const std::vector<uint32_t>& stack = group.stacks[choice.items[corner]];
            own.items[corner] = level < stack.size() ? stack[level] : 0;
        }
        const Group* layer = groupOf(own);
        if (!layer || layer->kind == Group::Kind::Layers || layer->material == 0)
            continue;
        const bool isTexture = layer->kind == Group::Kind::Texture;
        const bool multiplies = group.multiplies[level];
        const auto isClear = [&](uint32_t item) { return layer->colors[item].a == 0; };
        if (!isTexture && !multiplies && std::ranges::all_of(own.items, isClear))
            continue;
        if (paint.material != byCorner && (isTexture || !multiplies)) {
            warnOnce(simplified);
            for (size_t corner = 0; corner < 3; ++corner)
                tint[corner] *= nearestTexel(m_materials[paint.material]->colorMap, paint.uvs[corner]);
            paint.material = byCorner;
        }
        for (size_t corner = 0; corner < 3; ++corner) {
            if (isTexture)
                paint.uvs[corner] = layer->uvs[own.items[corner]];
            else
                tint[corner] =
                    layerOver(tint[corner], colorBytesToLinear(layer->colors[own.items[corner]]), multiplies);
        }
        if (isTexture && multiplies) {
            paint.material = layer->material;
        } else if (isTexture) {
            paint.material = textureOver(layer->material, opaqueBytesOf((tint[0] + tint[1] + tint[2]) / 3.0F));
            if (paint.material != layer->material && (tint[0] != tint[1] || tint[0] != tint[2]))
                warnOnce(simplified);
            tint.fill(glm::vec4(1));
        }
    }
    std::ranges::transform(tint, paint.colors.begin(), opaqueBytesOf);
    return paint;
}

uint32_t ThreeMfProperties::textureOver(uint32_t material, const glm::u8vec4& color) {
    constexpr size_t mostPictures = 32;
    const ImagePtr image = m_materials[material]->colorMap.image;
    const auto [opaque, isNew] = m_isOpaque.try_emplace(material, true);
    for (size_t alpha = 3; isNew && alpha < image->rgba.size(); alpha += 4)
        opaque->second = opaque->second && image->rgba[alpha] == 255;
    if (opaque->second)
        return material;
    const std::pair key(material, keyOfColor(color));
    if (m_made.contains(key))
        return m_made[key];
    if (const auto other = m_made.lower_bound({material, 0});
        m_picturesMade >= mostPictures && other != m_made.end() && other->first.first == material) {
        warnOnce("a texture lies over too many colours; some are replaced by others");
        return other->second;
    }
    ++m_picturesMade;
    Material mixed = *m_materials[material];
    mixed.colorMap.image =
        madeImage(m_source, image->name, image->size, [&, below = colorBytesToLinear(color)](const glm::vec2& place) {
            const glm::u8vec4 texel = texelNear(*image, place);
            return texel.a == 255 ? texel
                   : texel.a == 0 ? color
                                  : opaqueBytesOf(layerOver(below, colorBytesToLinear(texel), false));
        });
    return m_made[key] = add(std::move(mixed));
}

const std::shared_ptr<const Material>& ThreeMfProperties::materialOfColor(const glm::u8vec4& color) {
    const auto [found, isNew] = m_made.try_emplace({byCorner, keyOfColor(color)});
    if (isNew)
        found->second = add({.color = colorBytesToLinear(color)});
    return m_materials[found->second];
}

uint32_t ThreeMfProperties::add(Material material) {
    requireWithin(limits::unpackedBytes(m_source.size()), m_materials.size() * sizeof(Material));
    m_materials.push_back(std::make_shared<const Material>(std::move(material)));
    return static_cast<uint32_t>(m_materials.size() - 1);
}

void ThreeMfProperties::warnOnce(std::string_view warning) {
    if (m_warned.insert(warning).second)
        m_source.warnings.emplace_back(warning);
}

} // namespace sightline
