#include "core/trace/bsdf.h"

#include "core/trace/microfacet.h"

namespace sightline {
namespace {

constexpr float coatF0 = 0.04F;

glm::vec3 dielectricF0(const SurfacePoint& point) {
    const float ratio = (point.material->ior - 1) / (point.material->ior + 1);
    return glm::min(ratio * ratio * point.specularColor, 1.0F) * point.specular;
}

bool isSolid(const SurfacePoint& point) {
    return point.material->thickness > 0 && point.material->ior > 1.001F;
}

bool passesStraight(const SurfacePoint& point, Glass glass) {
    return glass == Glass::Straight || (!isSolid(point) && point.roughness < 0.05F) || point.material->ior <= 1.001F;
}

float coatAlbedo(const SurfacePoint& point, float NoV, float roughness) {
    const LobeAlbedos albedos = lobeAlbedos(NoV, roughness);
    return point.clearCoat * (coatF0 * albedos.ofF0 + albedos.ofF90);
}

/// What a dielectric reflects of light from one direction, with the light that bounces between microfacets.
float dielectricAlbedo(const SurfacePoint& point, const LobeAlbedos& albedos) {
    const float f0 = maxComponent(dielectricF0(point));
    return (f0 * albedos.ofF0 + point.specular * albedos.ofF90) * (1 + f0 * (1 / (albedos.ofF0 + albedos.ofF90) - 1));
}

} // namespace

glm::vec3 straightTransmittance(const SurfacePoint& point, const glm::vec3& direction, Glass glass) {
    if (point.transmission == 0 || !passesStraight(point, glass))
        return glm::vec3(1 - point.opacity);
    const float NoV = std::abs(glm::dot(point.normal, direction));
    // Whichever roughness the reflection is given, the two together must not exceed 1.
    const auto reflected = [&](float least) {
        const float coat = point.clearCoat > 0 ? coatAlbedo(point, NoV, std::max(point.clearCoatRoughness, least)) : 0;
        return glm::mix(dielectricAlbedo(point, lobeAlbedos(NoV, std::max(point.roughness, least))), 1.0F, coat);
    };
    const float share =
        point.transmission * (1 - point.metallic) * (1 - std::max(reflected(0), reflected(regularisedRoughness)));
    return 1 - point.opacity + point.opacity * share * (isSolid(point) && !point.isFront ? glm::vec3(1) : point.color);
}

Bsdf::Bsdf(const SurfacePoint& point, const glm::vec3& toEye, Glass glass, float leastRoughness)
    : m_basis(point.normal), m_faceNormal(point.faceNormal), m_v(m_basis.toLocal(toEye)) {
    m_v.z = std::max(m_v.z, 1e-4F);
    glm::vec3 arriving(point.opacity);
    if (point.clearCoat > 0) {
        const float roughness = std::max(point.clearCoatRoughness, leastRoughness);
        m_coat = point.clearCoat * point.opacity;
        m_coatAlpha = alphaOf(roughness);
        m_coatNormal = m_basis.toLocal(point.coatNormal);
        m_coatChance = point.opacity * coatAlbedo(point, std::max(glm::dot(m_v, m_coatNormal), 0.0F), roughness);
        m_albedo += m_coatChance;
        arriving -= m_coatChance;
    }
    if (const float strength = maxComponent(point.sheenColor); strength > 0) {
        const float albedo = lobeAlbedos(m_v.z, point.sheenRoughness).sheen;
        m_sheen = arriving * point.sheenColor / std::max(albedo, 1.0F);
        m_sheenAlpha = sheenAlphaOf(point.sheenRoughness);
        m_diffuseChance = meanComponent(m_sheen) * albedo;
        m_albedo += m_sheen * albedo;
        arriving *= 1 - strength * std::min(albedo, 1.0F);
    }
    addBase(point, glass, std::max(point.roughness, leastRoughness), arriving);
    normaliseChances();
}

Bsdf Bsdf::reflectionOnly() const {
    Bsdf half = *this;
    half.m_transmissionChance = 0;
    half.normaliseChances();
    return half;
}

Bsdf Bsdf::transmissionOnly() const {
    Bsdf half = *this;
    half.m_diffuseChance = half.m_specularChance = half.m_coatChance = 0;
    half.normaliseChances();
    return half;
}

void Bsdf::normaliseChances() {
    const float total = m_diffuseChance + m_specularChance + m_transmissionChance + m_coatChance;
    for (float* chance : {&m_diffuseChance, &m_specularChance, &m_transmissionChance, &m_coatChance})
        *chance = total > 0 ? *chance / total : 0;
}

void Bsdf::addBase(const SurfacePoint& point, Glass glass, float roughness, const glm::vec3& arriving) {
    const bool bends = point.transmission > 0 && !passesStraight(point, glass);
    if (bends && isSolid(point))
        m_eta = point.isFront ? point.material->ior : 1 / point.material->ior;
    m_alpha = alphaOf(roughness);
    const glm::vec3 entering = arriving * (1 - point.metallic);
    float notReflected = 1;
    if (point.specular > 0 || point.metallic > 0 || bends) {
        const LobeAlbedos albedos = lobeAlbedos(m_v.z, roughness);
        const glm::vec3 f0 = dielectricF0(point);
        // Light that bounces between microfacets comes out too (Turquin 2019), but glass passes it on.
        const float lost = bends ? 0 : 1 / (albedos.ofF0 + albedos.ofF90) - 1;
        const glm::vec3 metal = arriving * point.metallic * (1.0F + point.color * lost);
        const glm::vec3 dielectric = entering * (1.0F + f0 * lost);
        m_glassF0 = maxComponent(f0);
        m_glassF90 = m_eta < 1 ? 1 : point.specular;
        m_f0 = metal * point.color + dielectric * f0;
        m_f90 = metal + dielectric * m_glassF90;
        // The table knows nothing of total internal reflection. Rough glass must be able to go either way.
        const float margin = std::min(m_alpha, 0.3F);
        const float inside = glm::mix(margin, 1 - margin, grazingWeight(m_v.z));
        const glm::vec3 reflected =
            m_eta < 1 ? glm::mix(m_f0, m_f90, inside) : m_f0 * albedos.ofF0 + m_f90 * albedos.ofF90;
        notReflected = 1 - (m_eta < 1 ? glm::mix(m_glassF0, 1.0F, inside) : dielectricAlbedo(point, albedos));
        m_specularChance = meanComponent(reflected);
        m_albedo += reflected;
    }
    m_diffuse = entering * point.color * ((1 - point.transmission) * std::max(notReflected, 0.0F));
    m_diffuseChance += meanComponent(m_diffuse);
    m_albedo += m_diffuse;
    if (bends) { // A solid is tinted once, on the way in.
        m_transmitted = entering * point.transmission * (m_eta < 1 ? glm::vec3(1) : point.color);
        m_transmissionChance = meanComponent(m_transmitted) * std::max(notReflected, 1e-3F);
        m_albedo += m_transmitted * notReflected;
    }
}

/// Inside glass, Schlick's formula takes the angle outside, and beyond the critical angle all is reflected.
float Bsdf::grazingWeight(float VoH) const {
    return F_SchlickWeight(m_eta < 1 ? std::sqrt(std::max(1 - (1 - VoH * VoH) / (m_eta * m_eta), 0.0F)) : VoH);
}

Bsdf::Response Bsdf::evaluate(const glm::vec3& toLight, float blur) const {
    const glm::vec3 l = m_basis.toLocal(toLight);
    if (glm::dot(toLight, m_faceNormal) > 0)
        return l.z > 1e-6F ? reflection(l, blur) : Response{};
    return l.z < -1e-6F && transmits() ? transmission(l, blur) : Response{};
}

Bsdf::Response Bsdf::reflection(const glm::vec3& l, float blur) const {
    Response response{m_diffuse * (l.z / piF), m_diffuseChance * (l.z / piF)};
    const bool hasSheen = m_sheenAlpha < 1 || m_sheen != glm::vec3(0);
    if (m_specularChance == 0 && m_coatChance == 0 && !hasSheen)
        return response;
    const glm::vec3 h = glm::normalize(m_v + l);
    const float VoH = glm::dot(m_v, h);
    const auto addGgx = [&](const glm::vec3& normal, float chance, float ownAlpha, const glm::vec3& fresnel) {
        const float NoV = glm::dot(normal, m_v);
        const float NoL = glm::dot(normal, l);
        if (NoV <= 0 || NoL <= 0)
            return;
        const float alpha = std::max(ownAlpha, blur / 2);
        const float D = D_GGX({glm::length(glm::cross(normal, h)), 0, glm::dot(normal, h)}, alpha);
        response.value += fresnel * (D * V_Smith(NoV, NoL, alpha) * NoL);
        response.pdf += chance * D * G1_Smith(NoV, alpha) / (4 * NoV);
    };
    if (m_specularChance > 0)
        addGgx({0, 0, 1}, m_specularChance, m_alpha, glm::mix(m_f0, m_f90, grazingWeight(VoH)));
    if (m_coatChance > 0)
        addGgx(m_coatNormal, m_coatChance, m_coatAlpha,
               glm::vec3(m_coat * glm::mix(coatF0, 1.0F, F_SchlickWeight(VoH))));
    if (hasSheen)
        response.value += m_sheen * (DV_Charlie(m_v.z, l.z, h.z, m_sheenAlpha) * l.z);
    return response;
}

/// A thin wall mirrors its reflection to the other side; a solid refracts as in Walter et al. 2007.
Bsdf::Response Bsdf::transmission(const glm::vec3& l, float blur) const {
    const float alpha = std::max(m_alpha, blur);
    glm::vec3 h = glm::normalize(m_eta == 1 ? m_v + glm::vec3(l.x, l.y, -l.z) : m_v + l * m_eta);
    h = h.z < 0 ? -h : h;
    const float VoH = glm::dot(m_v, h);
    const float LoH = glm::dot(l, h);
    if (VoH <= 0 || (m_eta != 1 && LoH >= 0))
        return {};
    const float sum = VoH + m_eta * LoH;
    const float jacobian = m_eta == 1 ? 1 / (4 * VoH) : m_eta * m_eta * -LoH / (sum * sum);
    const float visibleNormals = D_GGX(h, alpha) * VoH / m_v.z * jacobian;
    const float shadowing = 4 * m_v.z * -l.z * V_Smith(m_v.z, -l.z, alpha);
    return {m_transmitted * ((1 - glm::mix(m_glassF0, m_glassF90, grazingWeight(VoH))) * visibleNormals * shadowing),
            m_transmissionChance * visibleNormals * G1_Smith(m_v.z, alpha)};
}

Bsdf::Sample Bsdf::sample(glm::vec2 u) const {
    if (m_diffuseChance == 1 || happens(m_diffuseChance, u.x))
        return {m_basis.toWorld(sampleCosine(u))};
    const bool coat = happens(m_coatChance / (m_coatChance + m_specularChance + m_transmissionChance), u.x);
    const bool through = !coat && happens(m_transmissionChance / (m_specularChance + m_transmissionChance), u.x);
    const float alpha = coat ? m_coatAlpha : m_alpha;
    const Basis layer(coat ? m_coatNormal : glm::vec3(0, 0, 1));
    const glm::vec3 h = layer.toWorld(sampleVisibleNormal(layer.toLocal(m_v), alpha, u));
    glm::vec3 l = through && m_eta != 1 ? glm::refract(-m_v, h, 1 / m_eta) : glm::reflect(-m_v, h);
    if (through && m_eta == 1)
        l.z = -l.z;
    // A sample that ends up on the wrong side is lost, or it would count as one of another lobe.
    return {(l.z < 0) == through ? m_basis.toWorld(l) : glm::vec3(0), alpha};
}

} // namespace sightline
