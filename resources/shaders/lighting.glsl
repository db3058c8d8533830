// The environment, then the suns and lamps. The uniforms are explained in lighting.h.
// Light is in units where 1 makes a white surface that faces it white.
#include "brdf.glsl"
#include "environment.glsl"
#include "shadows.glsl"

#if SUNS > 0
uniform vec4 suns[2 * SUNS];
#endif
#if LAMPS > 0
uniform vec4 lamps[3 * LAMPS];
#endif
uniform samplerBuffer moreLights;
uniform int moreLightCount;

// glTF's material at one place. A variant reads only what its material has.
struct Surface {
    vec3 baseColor;
    float metallic, roughness;
    vec3 N, unmappedN, V;
    vec3 occlusion; // Of the environment's light.
    vec3 dielectricF0;
    float dielectricF90, transmission;
    float coat, coatRoughness;
    vec3 coatN;
    vec3 sheenColor;
    float sheenRoughness;
};

// The light that has arrived so far, and what of it each layer would send to the eye if it reflected all.
struct Lobes {
    vec3 diffuse, specular, coat, sheen;
};

float alphaOf(float roughness) {
    return max(roughness * roughness, 0.02);
}

// `longH` is L + V, left unnormalised since both terms need only squares.
float highlight(vec3 N, vec3 longH, float roughness) {
    float fourLoH2 = max(dot(longH, longH), 0.1);
    float NoH2 = min(dot(N, longH) * dot(N, longH) / fourLoH2, 1.0);
    vec2 DV = D_GGX(NoH2, alphaOf(roughness) * alphaOf(roughness)) * V_Kelemen(fourLoH2);
    return DV.x / DV.y;
}

void addLight(inout Lobes lobes, Surface surface, vec3 L, vec3 light) {
    float NoL = max(dot(surface.N, L), 0.0);
    vec3 irradiance = light * NoL;
    lobes.diffuse += irradiance;
#ifdef GLOSSY
    lobes.specular += irradiance * highlight(surface.N, L + surface.V, surface.roughness);
#endif
#ifdef CLEAR_COAT
    lobes.coat += light * max(dot(surface.coatN, L), 0.0) * highlight(surface.coatN, L + surface.V, surface.coatRoughness);
#endif
#ifdef SHEEN
    float NoH = dot(surface.N, normalize(L + surface.V + 1e-6));
    lobes.sheen += irradiance * D_Charlie(NoH * NoH, alphaOf(surface.sheenRoughness)) *
                   V_Neubelt(max(dot(surface.N, surface.V), 0.0), NoL);
#endif
}

// With the falloff in range and cone that KHR_lights_punctual recommends.
void addPunctualLight(inout Lobes lobes, Surface surface, vec3 toLight, float inverseRange2, vec4 colorAndOffset,
                      vec3 coneAxis) {
    float distance2 = max(dot(toLight, toLight), 1e-6);
    vec3 L = toLight * inversesqrt(distance2);
    float rangeShare2 = distance2 * inverseRange2;
    float cone = clamp(dot(L, coneAxis) + colorAndOffset.w, 0.0, 1.0);
    addLight(lobes, surface, L,
             colorAndOffset.rgb * (cone * cone * max(1.0 - rangeShare2 * rangeShare2, 0.0) / distance2));
}

Lobes environmentLobes(Surface surface) {
    vec3 irradiance = environmentIrradiance(surface.N), occlusion = surface.occlusion;
    Lobes lobes = Lobes(irradiance, vec3(0), vec3(0), vec3(0));
#ifdef GLOSSY
    lobes.specular = environmentRadiance(reflect(-surface.V, surface.N), surface.roughness);
#endif
#ifdef CLEAR_COAT
    lobes.coat = environmentRadiance(reflect(-surface.V, surface.coatN), surface.coatRoughness);
#endif
#ifdef SHEEN
    lobes.sheen = irradiance * sheenAlbedo(clamp(dot(surface.N, surface.V), 0.0, 0.999), surface.sheenRoughness);
#endif
#ifdef STUDIO
    addLight(lobes, surface, keyDirection, keyColor);
#endif
#ifdef DEPTH_CUE
    occlusion *= 0.6 + 0.5 / (1.0 + abs(cueDepth));
#endif
    return Lobes(lobes.diffuse * occlusion, lobes.specular * occlusion, lobes.coat * occlusion, lobes.sheen * occlusion);
}

void addSunsAndLamps(inout Lobes lobes, Surface surface) {
#ifndef NEEDS_POSITION
    const vec3 position = vec3(0);
#endif
#if SUNS > 0
    for (int i = 0; i < SUNS; ++i)
        addLight(lobes, surface, suns[2 * i].xyz, suns[2 * i + 1].rgb * sunVisibility(i, position, surface.unmappedN));
#endif
#if LAMPS > 0
    for (int i = 0; i < LAMPS; ++i)
        addPunctualLight(lobes, surface, lamps[3 * i].xyz - position, lamps[3 * i].w, lamps[3 * i + 1],
                         lamps[3 * i + 2].xyz);
#endif
#ifdef MORE_LIGHTS
    for (int i = 0; i < 4 * moreLightCount; i += 4) {
        vec4 place = texelFetch(moreLights, i), color = texelFetch(moreLights, i + 1), axis = texelFetch(moreLights, i + 2);
        vec3 toLight = place.xyz - position * axis.w;
#ifdef LAMP_SHADOWS
        color.rgb *= lampVisibility(-toLight, surface.unmappedN, texelFetch(moreLights, i + 3).xyz);
#endif
        addPunctualLight(lobes, surface, toLight, place.w, color, axis.xyz);
    }
#endif
}

// The light that the surface sends to the eye, and the share that it lets through from behind. Each layer gets what
// those above it leave.
vec3 reflectedLight(Surface surface, out vec3 passed) {
    Lobes lobes = environmentLobes(surface);
    addSunsAndLamps(lobes, surface);
    vec3 scattered = surface.baseColor, light = vec3(0);

    // A rough surface reflects as it scatters, so only glossy ones need to know where the eye is.
#ifdef GLOSSY
    float NoV = clamp(dot(surface.N, surface.V), 0.0, 1.0), metallic = surface.metallic;
    float gloss = clamp((mix(0.69, 0.99, metallic) - surface.roughness) * 5.0, 0.0, 1.0);
    vec3 F = F_Schlick(mix(surface.dielectricF0, surface.baseColor, metallic), mix(surface.dielectricF90, 1.0, metallic),
                       NoV, surface.roughness);
    light = F * lobes.specular * gloss;
    scattered *= 1.0 - metallic * gloss;
#if !defined(STUDIO) || defined(TRANSMISSION)
    vec3 dielectricF = F_Schlick(surface.dielectricF0, surface.dielectricF90, NoV, surface.roughness);
    scattered *= 1.0 - max(dielectricF.r, max(dielectricF.g, dielectricF.b)) * gloss;
#endif
#endif
    passed = vec3(0);
#ifdef TRANSMISSION
    passed = scattered * surface.transmission * (1.0 - metallic * (1.0 - gloss));
#endif
    light += (scattered - passed) * lobes.diffuse;

#ifdef SHEEN
    vec3 sheen = surface.sheenColor;
    float belowSheen = 1.0 - max(sheen.r, max(sheen.g, sheen.b)) * sheenAlbedo(min(NoV, 0.999), surface.sheenRoughness);
    light = light * belowSheen + sheen * lobes.sheen;
    passed *= belowSheen;
#endif
#ifdef CLEAR_COAT
    float coatNoV = clamp(dot(surface.coatN, surface.V), 0.0, 1.0);
    vec3 coatF = surface.coat * F_Schlick(vec3(0.04), 1.0, coatNoV, surface.coatRoughness);
    light = mix(light, lobes.coat, coatF);
    passed *= 1.0 - coatF;
#endif
    return light;
}
