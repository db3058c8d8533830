// The terms of a microfacet BRDF. N is the normal, L and V point to the light and the eye, and H is halfway between
// them; NoH is the dot product of N and H. Alpha is the square of glTF's roughness.

// The GGX distribution, times pi. Walter et al. 2007, "Microfacet Models for Refraction through Rough Surfaces".
// Each of these two terms is a fraction, x / y, so that their product takes one division.
vec2 D_GGX(float NoH2, float alpha2) {
    float root = NoH2 * (alpha2 - 1.0) + 1.0;
    return vec2(alpha2, root * root);
}

// 1 / (4 LoH^2), which is 1 / |L + V|^2 and needs no square root. Kelemen and Szirmay-Kalos 2001, "A Microfacet Based
// Coupled Specular-Matte BRDF Model with Importance Sampling".
vec2 V_Kelemen(float fourLoH2) {
    return vec2(1, fourLoH2);
}

// Schlick 1994, "An Inexpensive BRDF Model for Physically-based Rendering", with less of a rim on rough surfaces.
vec3 F_Schlick(vec3 f0, float f90, float NoV, float roughness) {
    float grazing = 1.0 - NoV, grazing2 = grazing * grazing;
    return mix(f0, vec3(f90), grazing2 * grazing2 * grazing * (1.0 - roughness));
}

// Cloth's fibres, times pi. Estevez and Kulla 2017, "Production Friendly Microfacet Sheen BRDF".
float D_Charlie(float NoH2, float alpha) {
    return (1.0 + 0.5 / alpha) * pow(max(1.0 - NoH2, 1e-4), 0.5 / alpha);
}

// Neubelt and Pettineo 2013, "Crafting a Next-gen Material Pipeline for The Order: 1886".
float V_Neubelt(float NoV, float NoL) {
    return 0.25 / max(NoL + NoV - NoL * NoV, 1e-3);
}

// Roughly the share of light from all sides that those two send to the eye.
float sheenAlbedo(float NoV, float roughness) {
    return 0.6 * pow(1.0 - NoV, mix(5.0, 1.5, roughness)) + 0.2 * roughness * roughness;
}
