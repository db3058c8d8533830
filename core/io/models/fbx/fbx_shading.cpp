#include "core/io/models/fbx/fbx_shading.h"

#include "core/support/text.h"

#include <algorithm>
#include <cmath>

namespace sightline {
namespace {

float fbxFraction(double value) {
    return static_cast<float>(std::clamp(value, 0.0, 1.0));
}

glm::vec3 fbxColor(const glm::dvec3& color, double most = 1) {
    return glm::clamp(color, 0.0, most);
}

double meanOfFbxColor(const glm::dvec3& color) {
    return (color.r + color.g + color.b) / 3;
}

/// Programs disagree on which end is clear, so a material vanishes only if both of its ways to say so agree.
float classicFbxOpacity(const FbxProperties& properties) {
    const double clearness =
        properties.number("TransparencyFactor", 0) * meanOfFbxColor(properties.vector("TransparentColor", 1));
    const bool isStated = properties.states("Opacity");
    const double opacity = isStated ? properties.number("Opacity", 1) : 1 - clearness;
    return opacity > 0 || (isStated && clearness >= 1) ? fbxFraction(opacity) : 1;
}

FbxShading classicFbxShading(const FbxObject& object, bool isFromBlender) {
    using enum FbxShading::Map;
    const FbxProperties& properties = object.properties;
    FbxShading shading;
    auto& [material, textures] = shading;
    textures[Color] = object.at("DiffuseColor");
    textures[Opacity] = object.at("TransparentColor") ? object.at("TransparentColor") : object.at("TransparencyFactor");
    textures[Normal] = object.at("NormalMap");
    textures[Bump] = object.at("Bump");
    textures[Emission] = object.at("EmissiveColor");

    const glm::dvec3 color = properties["DiffuseColor"].vector(properties["Diffuse"].vector(material.color));
    material.color = {fbxColor(color * properties.number("DiffuseFactor", 1)),
                      textures[Opacity] ? 1 : classicFbxOpacity(properties)};
    material.emission = fbxColor(properties.vector("EmissiveColor") * properties.number("EmissiveFactor", 1));
    const bool isMatte = lowerCase(object.record["ShadingModel"].value().text()) == "lambert";
    if (const double exponent = properties.number("ShininessExponent", -1); exponent >= 0 && !isMatte)
        material.roughness = fbxFraction(1 - std::sqrt(exponent) / 10);
    if (isFromBlender) {
        material.metallic = fbxFraction(properties.number("ReflectionFactor", 0));
        textures[Metallic] = object.at("ReflectionFactor");
        textures[Roughness] = object.at("ShininessExponent");
    }
    return shading;
}

/// The properties that a program adds for a shader of its own. They differ mostly in spelling: "Maya|TEX_color_map"
/// is here "colormap", and "3dsMax|Parameters|base_color" is "basecolor".
class FbxShaderInputs {
public:
    using Names = std::initializer_list<const char*>;

    explicit FbxShaderInputs(const FbxObject& material) {
        for (const FbxProperties::Property& property : material.properties.own())
            m_properties.emplace(plainName(property.name), property);
        for (const FbxObject::Input& input : material.inputs)
            if (input.object->kind.ends_with("Texture"))
                m_textures.emplace(plainName(input.property), input.object);
    }

    /// The first that is there, and not switched off.
    FbxProperties::Property operator[](Names names) const {
        for (const std::string name : names)
            if (const auto found = m_properties.find(name); found != m_properties.end() && isOn("enable" + name))
                return found->second;
        return {};
    }

    const FbxObject* texture(Names names) const {
        for (const std::string name : names)
            for (const char* suffix : {"", "map", ".shader"})
                if (const auto found = m_textures.find(name + suffix);
                    found != m_textures.end() && isOn(name + "mapon") && isOn("use" + name + "map"))
                    return found->second;
        return nullptr;
    }

private:
    static std::string plainName(std::string_view name) {
        if (!name.starts_with("Maya|") && !name.starts_with("3dsMax|"))
            return {};
        name.remove_prefix(name.rfind('|') + 1);
        std::string plain = lowerCase(name.substr(name.starts_with("TEX_") ? 4 : 0));
        std::erase(plain, '_');
        return plain;
    }

    bool isOn(const std::string& name) const {
        const auto found = m_properties.find(name);
        return found == m_properties.end() || found->second.number(1) != 0;
    }

    std::map<std::string, FbxProperties::Property> m_properties;
    std::map<std::string, const FbxObject*> m_textures;
};

FbxShading physicalFbxShading(const FbxShaderInputs& inputs) {
    using enum FbxShading::Map;
    using Names = FbxShaderInputs::Names;
    const Names metallic{"metalness", "metallic", "basemetalness"};
    const Names roughness{"specularroughness", "roughness", "glossiness"};
    const Names opacity{"opacity", "geometryopacity", "alpha", "cutout"};
    const Names emission{"emissioncolor", "emitcolor", "emissive"};
    const bool isGlossiness = inputs[{"roughnessinv"}].number(0) != 0 || inputs[{"useglossiness"}].number(0) == 1;
    constexpr double nitsOfWhite = 1000;
    const double glow = inputs[{"emission", "emissionweight", "emissiveintensity"}].number(1) *
                        inputs[{"emissionluminance"}].number(nitsOfWhite) / nitsOfWhite;
    const glm::dvec3 white(1);

    FbxShading shading;
    auto& [material, textures] = shading;
    textures[Color] = inputs.texture({"basecolor", "color"});
    textures[Opacity] = inputs.texture(opacity);
    textures[Metallic] = inputs.texture(metallic);
    textures[isGlossiness ? Glossiness : Roughness] = inputs.texture(roughness);
    textures[Normal] = inputs.texture({"normal", "norm"});
    textures[Bump] = inputs.texture({"normalcamera", "bump"});
    textures[Emission] = glow > 0 ? inputs.texture(emission) : nullptr;
    textures[Occlusion] = inputs.texture({"ao", "ambientocclusion"});

    material.metallic = fbxFraction(inputs[metallic].number(0));
    material.roughness = fbxFraction(inputs[roughness].number(0.5));
    if (isGlossiness)
        material.roughness = 1 - material.roughness;
    if (std::isfinite(glow))
        material.emission = fbxColor(inputs[emission].vector(glm::dvec3(0)) * glow, 1e6);
    material.transmission = fbxFraction(inputs[{"transmission", "transmissionweight", "transparency"}].number(0));
    material.ior =
        static_cast<float>(std::clamp(inputs[{"specularior", "transior", "indexofrefraction"}].number(1.5), 1.0, 5.0));
    material.clearCoat = fbxFraction(inputs[{"coat", "coating", "coatweight", "clearcoat"}].number(0));
    material.clearCoatRoughness = fbxFraction(inputs[{"coatroughness", "clearcoatroughness"}].number(0));
    // These shaders tint what passes through with a colour of its own, where glTF has just the one.
    const glm::vec3 base = fbxColor(inputs[{"basecolor"}].vector(white) * inputs[{"base", "baseweight"}].number(1));
    const glm::vec3 tint = fbxColor(inputs[{"transmissioncolor", "transcolor"}].vector(base));
    material.color = {glm::mix(base, tint, material.transmission * (1 - material.metallic)),
                      textures[Opacity] ? 1 : fbxFraction(meanOfFbxColor(fbxColor(inputs[opacity].vector(white))))};
    return shading;
}

} // namespace

FbxShading readFbxShading(const FbxDocument& document, const FbxObject& material) {
    const FbxShaderInputs inputs(material);
    const bool isPhysical = !inputs[{"basecolor"}].values.empty() || inputs.texture({"basecolor", "color"});
    FbxShading shading = classicFbxShading(material, document.isFrom("Blender"));
    if (isPhysical) { // Its exporter may still have connected the textures in the classic way.
        const auto classicTextures = shading.textures;
        shading = physicalFbxShading(inputs);
        for (size_t map = 0; map < classicTextures.size(); ++map)
            if (!shading.textures[map])
                shading.textures[map] = classicTextures[map];
    }
    shading.material.name = material.name();
    return shading;
}

} // namespace sightline
