#pragma once

#include "core/trace/sampling.h"

// The terms of microfacet reflection. Vectors are in axes whose Z is the normal, and alpha is roughness squared.
namespace sightline {

/// Trowbridge and Reitz's distribution of normals, in a form that holds for a mirror's tiny alpha.
inline float D_GGX(const glm::vec3& h, float alpha) {
    const float spread = (h.x * h.x + h.y * h.y) / alpha + h.z * h.z * alpha;
    return 1 / (piF * spread * spread);
}

/// Smith's masking: the share of microfacets that a direction sees (Heitz 2014).
inline float G1_Smith(float NoV, float alpha) {
    return 2 * NoV / (NoV + std::sqrt(glm::mix(NoV * NoV, 1.0F, alpha * alpha)));
}

/// Height-correlated masking and shadowing, over 4 NoV NoL (Heitz 2014).
inline float V_Smith(float NoV, float NoL, float alpha) {
    return 0.5F / (NoL * std::sqrt(glm::mix(NoV * NoV, 1.0F, alpha * alpha)) +
                   NoV * std::sqrt(glm::mix(NoL * NoL, 1.0F, alpha * alpha)));
}

/// How far Fresnel reflectance has gone from its value head-on to that at a graze (Schlick 1994).
inline float F_SchlickWeight(float VoH) {
    const float rest = std::clamp(1 - VoH, 0.0F, 1.0F);
    return rest * rest * rest * rest * rest;
}

/// The fibres of cloth (Estevez and Kulla 2017), with Ashikhmin's visibility as Neubelt and Pettineo (2013) use it.
inline float DV_Charlie(float NoV, float NoL, float NoH, float alpha) {
    const float D = (2 + 1 / alpha) * std::pow(std::max(1 - NoH * NoH, 0.0F), 0.5F / alpha) / (2 * piF);
    return D / (4 * (NoL + NoV - NoL * NoV));
}

/// A normal that `v` sees, with a pdf of G1 D VoH / NoV (Dupuy and Benyoub 2023).
inline glm::vec3 sampleVisibleNormal(const glm::vec3& v, float alpha, const glm::vec2& u) {
    const glm::vec3 stretched = glm::normalize(glm::vec3(v.x * alpha, v.y * alpha, v.z));
    const float z = (1 - u.x) * (1 + stretched.z) - stretched.z;
    const glm::vec3 h = glm::vec3(sampleDisc({std::max(1 - z * z, 0.0F), u.y}), z) + stretched;
    return glm::normalize(glm::vec3(h.x * alpha, h.y * alpha, std::max(h.z, 1e-9F)));
}

/// The share of light from one direction that a lobe sends back, summed over all directions.
struct LobeAlbedos {
    float ofF0 = 0; ///< GGX reflects F0 times this, plus F90 times the next.
    float ofF90 = 0;
    float sheen = 0;
};

/// From a table.
LobeAlbedos lobeAlbedos(float NoV, float roughness);

inline float alphaOf(float roughness) {
    return std::max(roughness * roughness, 2e-4F);
}

inline float sheenAlphaOf(float roughness) {
    return std::max(roughness * roughness, 0.07F);
}

} // namespace sightline
