#include "core/io/models/collada/collada_materials.h"

#include "core/io/files.h"
#include "core/io/models/texture_packing.h"
#include "core/support/text.h"

#include <QByteArray>

#include <algorithm>
#include <deque>
#include <utility>

namespace sightline {
namespace {

/// One material's <profile_COMMON>, with the Phong-like values in it.
class ColladaEffect {
public:
    explicit ColladaEffect(XmlNode effect) : m_profile(effect.child("profile_COMMON")) {
        for (const char* model : {"constant", "lambert", "phong", "blinn"})
            if (const XmlNode found = technique().child(model))
                m_shading = found;
    }

    XmlNode technique() const { return m_profile.child("technique"); }
    XmlNode value(const char* name) const { return m_shading.child(name); }
    bool isUnlit() const { return std::string_view(m_shading.name()) == "constant"; }

    /// A <newparam>; null if there is none.
    XmlNode parameter(std::string_view sid) const {
        for (const XmlNode scope : {technique(), m_profile, m_profile.parent()})
            if (const XmlNode found = scope.find_child_by_attribute("newparam", "sid", std::string(sid).c_str()))
                return found;
        return {};
    }

    /// From 0 to 1.
    glm::vec4 color(const char* name, glm::vec4 fallback) const {
        const XmlNode given = value(name).child("color");
        const std::vector<double> numbers = colladaNumbers(given ? given : referredBy(name));
        for (int i = 0; i < std::min<ptrdiff_t>(std::ssize(numbers), 4); ++i)
            fallback[i] = numbers[i] > 0 ? static_cast<float>(std::min(numbers[i], 1.0)) : 0;
        return fallback;
    }

    double number(const char* name, double fallback) const {
        return colladaNumber(value(name).child("param") ? referredBy(name) : value(name)).value_or(fallback);
    }

private:
    XmlNode referredBy(const char* name) const {
        return parameter(xmlAttribute(value(name).child("param"), "ref")).find_child([](XmlNode each) {
            return std::string_view(each.name()).starts_with("float");
        });
    }

    XmlNode m_profile;
    XmlNode m_shading;
};

/// As the format defines it.
double statedOpacityOf(const ColladaEffect& effect) {
    const std::string_view mode = xmlAttribute(effect.value("transparent"), "opaque");
    const glm::vec4 color = effect.color("transparent", {0, 0, 0, 1});
    const double level =
        mode.starts_with("RGB") ? glm::dot(glm::vec3(color), {0.212671F, 0.71516F, 0.072169F}) : color.a;
    const double share = level * effect.number("transparency", 1);
    return mode.ends_with("ZERO") ? 1 - share : share;
}

/// Older exporters count from the other end. They name no mode, and would have made their solid materials invisible.
bool mayCountBackwards(const ColladaEffect& effect) {
    return effect.value("transparency") && !effect.value("transparent").attribute("opaque") &&
           !effect.value("transparent").child("texture");
}

Material plainColladaValuesOf(const ColladaEffect& effect, XmlNode element, bool countsBackwards) {
    const std::string_view name = xmlAttribute(element, "name");
    Material material{.name = decodeText(name.empty() ? xmlAttribute(element, "id") : name),
                      .color = effect.color("diffuse", glm::vec4(effect.value("diffuse").child("texture") ? 1 : 0.6F)),
                      .roughness = roughnessOfShininess(effect.number("shininess", 10)),
                      .emission = effect.color("emission", glm::vec4(0))};
    const bool showsEmission = material.emission != glm::vec3(0) || effect.value("emission").child("texture");
    if (effect.isUnlit() && showsEmission) {
        material.color = glm::vec4(std::exchange(material.emission, glm::vec3(0)), 1);
        material.unlit = true;
    }
    const double opacity =
        countsBackwards && mayCountBackwards(effect) ? 1 - statedOpacityOf(effect) : statedOpacityOf(effect);
    material.color.a = opacity > 0 && opacity < 0.9999 ? static_cast<float>(opacity) : 1;
    return material;
}

Texture colladaPlacementOf(XmlNode texture, XmlNode sampler) {
    const auto extra = [&](const char* name, double fallback) {
        return std::clamp(colladaNumber(colladaExtra(texture, name)).value_or(fallback), -1e9, 1e9);
    };
    const auto wrapOf = [&](const char* name) {
        const std::string_view mode = withoutBlanks(sampler.child_value(name));
        return mode == "MIRROR" ? Wrap::Mirror : mode == "CLAMP" ? Wrap::Clamp : Wrap::Repeat;
    };
    Texture placed =
        textureWithUpwardV({extra("repeatU", 1), extra("repeatV", 1)}, {extra("offsetU", 0), extra("offsetV", 0)});
    placed.wrapU = wrapOf("wrap_s");
    placed.wrapV = wrapOf("wrap_t");
    return placed;
}

/// Version 1.5 wraps it once more.
std::string colladaFileNameOf(XmlNode image) {
    const XmlNode from = image.child("init_from");
    const std::string_view url = withoutBlanks(from.child("ref") ? from.child_value("ref") : from.child_value());
    return toUtf8(toPath(url.substr(url.starts_with("file://") ? 7 : 0)));
}

EncodedImage loadColladaImage(XmlNode image, const std::string& name, const ModelSource& source) {
    if (const XmlNode hex = image.child("data") ? image.child("data") : image.child("init_from").child("hex"))
        return {QByteArray::fromHex(hex.child_value()).toStdString(), name};
    return readEncodedImage(source.locateUri(colladaFileNameOf(image)));
}

class ColladaMaterialReader {
public:
    ColladaMaterialReader(const ColladaFile& file, const ModelSource& source) : m_file(file), m_source(source) {}

    std::map<XmlNode, ColladaMaterial> read() {
        for (const XmlNode element : m_file.root().child("library_effects").children("effect"))
            if (const ColladaEffect effect(element); mayCountBackwards(effect) && statedOpacityOf(effect) == 0)
                m_countsBackwards = true;
        for (const XmlNode library : m_file.root().children("library_materials"))
            for (const XmlNode element : library.children("material"))
                readMaterial(element);
        loadImages();
        MapPacker packer(m_source);
        std::map<XmlNode, ColladaMaterial> materials;
        for (Draft& draft : m_drafts) {
            packer.apply(draft.maps, draft.material);
            materials[draft.element] = {std::make_shared<const Material>(std::move(draft.material)), draft.uvName};
        }
        return materials;
    }

private:
    struct Draft {
        XmlNode element;
        Material material;
        SeparateMaps maps;
        std::string_view uvName;
    };

    void readMaterial(XmlNode element) {
        m_source.progress.throwIfCancelled();
        const ColladaEffect effect(m_file.find("effect", xmlAttribute(element.child("instance_effect"), "url")));
        Draft& draft = m_drafts.emplace_back(Draft{element, plainColladaValuesOf(effect, element, m_countsBackwards)});
        readMap(effect, effect.value("diffuse"), draft, draft.maps.color);
        readMap(effect, effect.value("emission"), draft, draft.material.unlit ? draft.maps.color : draft.maps.emission);
        readMap(effect, effect.value("transparent"), draft, draft.maps.opacity);
        readMap(effect, colladaExtra(effect.technique(), "bump"), draft, draft.maps.bump);
    }

    /// A texture names a sampler, which names a surface, which names an image. Exporters skip any of these.
    void readMap(const ColladaEffect& effect, XmlNode value, Draft& draft, Texture& map) {
        const XmlNode texture = value.child("texture");
        if (!texture)
            return;
        std::string_view name = xmlAttribute(texture, "texture");
        const XmlNode sampler = effect.parameter(name).child("sampler2D");
        if (sampler)
            name = sampler.child("source") ? withoutBlanks(sampler.child_value("source"))
                                           : xmlAttribute(sampler.child("instance_image"), "url");
        if (const XmlNode surface = effect.parameter(name).child("surface"))
            name = withoutBlanks(surface.child_value("init_from"));
        const XmlNode image = m_file.find("image", name);
        if (!image) {
            m_source.warnings.push_back("left out the texture " + inQuotes(decodeText(name.substr(0, 100))) +
                                        ", which is not in the file");
            return;
        }
        map = colladaPlacementOf(texture, sampler);
        const std::string file = colladaFileNameOf(image);
        Uses& uses = m_uses[file.empty() ? decodeText(name) : file];
        uses.image = image;
        uses.maps.push_back(&map);
        draft.uvName = draft.uvName.empty() ? xmlAttribute(texture, "texcoord") : draft.uvName;
    }

    void loadImages() const {
        std::vector<std::string> names;
        names.reserve(m_uses.size());
        for (const auto& [name, uses] : m_uses)
            names.push_back(name);
        const auto images = m_source.textures(
            names, [&](size_t i) { return loadColladaImage(m_uses.at(names[i]).image, names[i], m_source); });
        for (size_t i = 0; i < names.size(); ++i)
            for (Texture* map : m_uses.at(names[i]).maps)
                map->image = images[i];
    }

    struct Uses {
        XmlNode image;
        std::vector<Texture*> maps;
    };

    const ColladaFile& m_file;
    const ModelSource& m_source;
    bool m_countsBackwards = false;
    std::deque<Draft> m_drafts;
    std::map<std::string, Uses> m_uses; ///< By the name of a picture.
};

} // namespace

std::map<XmlNode, ColladaMaterial> readColladaMaterials(const ColladaFile& file, const ModelSource& source) {
    return ColladaMaterialReader(file, source).read();
}

} // namespace sightline
