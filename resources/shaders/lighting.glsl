// The studio lights, then the scene's own suns and lamps. The uniforms are explained in lighting.h.
// Light is in units where 1 makes a white surface that faces it white.
#include "brdf.glsl"

uniform vec3 keyDirection, keyColor, fillDirection, fillColor, skyColor, groundColor;
uniform float shoulder;
#if SUNS > 0
uniform vec4 suns[2 * SUNS];
#endif
#if LAMPS > 0
uniform vec4 lamps[3 * LAMPS];
#endif
uniform samplerBuffer moreLights;
uniform int moreLightCount;
uniform sampler2DShadow shadowMap;

struct Surface {
    vec3 N;
    vec3 V;
    float alpha2;
    vec3 diffuse;  // The light that has arrived so far,
    vec3 specular; // and what of it a perfect reflector sends to the eye.
};

void addLight(inout Surface surface, vec3 L, vec3 light) {
    vec3 irradiance = light * max(dot(surface.N, L), 0.0);
    surface.diffuse += irradiance;
#ifdef GLOSSY
    vec3 longH = L + surface.V; // Left unnormalised, since both terms need only squares.
    float fourLoH2 = max(dot(longH, longH), 0.1);
    float NoH2 = min(dot(surface.N, longH) * dot(surface.N, longH) / fourLoH2, 1.0);
    vec2 DV = D_GGX(NoH2, surface.alpha2) * V_Kelemen(fourLoH2);
    surface.specular += irradiance * (DV.x / DV.y);
#endif
}

// With the falloff in range and cone that KHR_lights_punctual recommends.
void addPunctualLight(inout Surface surface, vec3 toLight, float inverseRange2, vec4 colorAndOffset, vec3 coneAxis) {
    float distance2 = max(dot(toLight, toLight), 1e-6);
    vec3 L = toLight * inversesqrt(distance2);
    float rangeShare2 = distance2 * inverseRange2;
    float cone = clamp(dot(L, coneAxis) + colorAndOffset.w, 0.0, 1.0);
    addLight(surface, L, colorAndOffset.rgb * (cone * cone * max(1.0 - rangeShare2 * rangeShare2, 0.0) / distance2));
}

// What a mirror would show: a bright horizon between sky and ground, which blurs with roughness.
vec3 environmentRadiance(vec3 direction, float roughness) {
    float above = clamp(0.5 + direction.y / (0.04 + 2.4 * roughness), 0.0, 1.0);
    float horizon = 1.0 - abs(direction.y);
    return mix(groundColor * 0.7, skyColor * (1.2 + 1.3 * horizon * horizon), above);
}

// By percentage-closer filtering, if it is smooth.
float sunVisibility() {
#if defined(SMOOTH_SHADOW)
    float sum = 0.0;
    vec2 texel = 1.0 / vec2(textureSize(shadowMap, 0));
    for (int tap = 0; tap < 4; ++tap)
        sum += texture(shadowMap, shadowCoord + vec3((vec2(tap & 1, tap >> 1) - 0.5) * texel, 0));
    return sum / 4.0;
#elif defined(SHADOW)
    return texture(shadowMap, shadowCoord);
#else
    return 1.0;
#endif
}

void addSceneLights(inout Surface surface) {
#if SUNS > 0
    for (int i = 0; i < SUNS; ++i)
        addLight(surface, suns[2 * i].xyz, suns[2 * i + 1].rgb * (i == 0 ? sunVisibility() : 1.0));
#endif
#if LAMPS > 0
    for (int i = 0; i < LAMPS; ++i)
        addPunctualLight(surface, lamps[3 * i].xyz - position, lamps[3 * i].w, lamps[3 * i + 1], lamps[3 * i + 2].xyz);
#endif
#ifdef MORE_LIGHTS
    for (int i = 0; i < moreLightCount; ++i) {
        vec4 place = texelFetch(moreLights, 3 * i), axis = texelFetch(moreLights, 3 * i + 2);
        addPunctualLight(surface, place.xyz - position * axis.w, place.w, texelFetch(moreLights, 3 * i + 1), axis.xyz);
    }
#endif
}

// Highlights roll off to white instead of clipping: Reinhard's curve, above the shoulder only.
vec3 toneMapped(vec3 light) {
    vec3 excess = max(light - shoulder, 0.0);
    return light - excess * excess / (excess + (1.0 - shoulder));
}

vec3 shade(vec3 baseColor, float metallic, float roughness, float ambientOcclusion, vec3 N, vec3 V) {
    float alpha = max(roughness * roughness, 0.02);
    Surface surface = Surface(N, V, alpha * alpha, mix(groundColor, skyColor, 0.5 + 0.5 * N.y), vec3(0));
#ifdef GLOSSY
    surface.specular = environmentRadiance(reflect(-V, N), roughness);
#endif
    addLight(surface, keyDirection, keyColor);
    surface.diffuse += fillColor * max(dot(N, fillDirection), 0.0);
#ifdef DEPTH_CUE
    ambientOcclusion *= 0.6 + 0.5 / (1.0 + abs(cueDepth));
#endif
    surface.diffuse *= ambientOcclusion;
    surface.specular *= ambientOcclusion;
    addSceneLights(surface);

    // A rough surface reflects as it scatters, so only glossy ones need to know where the eye is.
    vec3 lit = baseColor * surface.diffuse;
#ifdef GLOSSY
    float gloss = clamp((mix(0.69, 0.99, metallic) - roughness) * 5.0, 0.0, 1.0);
    vec3 F = F_Schlick(mix(vec3(0.04), baseColor, metallic), clamp(dot(N, V), 0.0, 1.0), roughness);
    lit = mix(lit, lit * (1.0 - metallic) + F * surface.specular, gloss);
#endif
#if defined(GLOSSY) || SUNS + LAMPS > 0
    lit = toneMapped(lit);
#endif
    return min(lit, 1.0);
}
