// One of COLOR, DEPTH, NORMAL, ID, MASK and WIRE says what is written.
#ifdef MULTISAMPLED
#extension GL_ARB_sample_shading : enable
#endif
#define VARYING in
#include "varyings.glsl"
#include "srgb.glsl"
#ifdef LIT
#include "lighting.glsl"
#endif

uniform sampler2D colorMap, emissionMap, metalMap, normalMap, occlusionMap;
uniform vec4 color;
uniform vec3 emission;
uniform float metallic, roughness, normalScale, occlusionStrength;
uniform vec3 front;
uniform float perspective; // 1, or 0 for an orthographic view.
uniform mat3 toWorld;

out vec4 result;

#ifdef ALPHA_TEST
#include "alpha_test.glsl"
#endif

// The side that is seen.
vec3 surfaceNormal() {
#if defined(FLAT)
    return normalize(cross(dFdx(position), dFdy(position)));
#elif defined(SMOOTH) && defined(TWO_SIDED)
    return normalize(gl_FrontFacing ? smoothNormal : -smoothNormal);
#elif defined(SMOOTH)
    return normalize(smoothNormal);
#else
    return vec3(0);
#endif
}

#ifdef NORMAL_MAP
// The tangents are the directions in which u grows and v falls, found from how both change between pixels.
vec3 mappedNormal(vec3 normal) {
    vec3 bump = (texture(normalMap, normalUv).xyz * 2.0 - 1.0) * vec3(normalScale, normalScale, 1);
    vec2 uvX = dFdx(normalUv), uvY = dFdy(normalUv);
    vec3 alongX = cross(dFdy(position), normal), alongY = cross(normal, dFdx(position));
    vec3 right = alongX * uvX.x + alongY * uvY.x, down = alongX * uvX.y + alongY * uvY.y;
    right *= inversesqrt(max(dot(right, right), 1e-36));
    down *= inversesqrt(max(dot(down, down), 1e-36));
    return normalize((right * bump.x - down * bump.y) * (gl_FrontFacing ? 1.0 : -1.0) + normal * bump.z);
}
#endif

#ifdef LIT
vec3 litColor(vec3 base) {
    vec3 normal = surfaceNormal(), V = normal;
    float metal = metallic, rough = roughness, ambientOcclusion = 1.0;
#ifdef NORMAL_MAP
    normal = mappedNormal(normal);
#endif
#ifdef GLOSSY
    V = -normalize(mix(front, position, perspective));
#endif
#ifdef METAL_MAP
    vec4 metalTexel = texture(metalMap, metalUv);
    metal *= metalTexel.b;
    rough *= metalTexel.g;
#endif
#ifdef OCCLUSION_MAP
    ambientOcclusion = mix(1.0, texture(occlusionMap, occlusionUv).r, occlusionStrength);
#endif
    vec3 lit = shade(base, metal, rough, ambientOcclusion, normal, V);
#if defined(EMISSION_MAP)
    lit = min(lit + emission * texture(emissionMap, emissionUv).rgb, 1.0);
#elif defined(EMISSIVE)
    lit = min(lit + emission, 1.0);
#endif
    return lit;
}
#endif

void main() {
    vec4 base = color;
#ifdef VERTEX_COLOR
    base *= vertexColor;
#endif
#ifdef ALPHA_TEST
    float alphaFactor = base.a;
#endif
#ifdef COLOR_MAP
    base *= texture(colorMap, colorUv);
#endif
#ifdef CLAY
    base.rgb = color.rgb;
#endif
#if defined(DEPTH)
    float depth = dot(position, front);
    result = vec4(depth == 0 ? 1e-20 : depth); // 0 is for a miss, but a floor may lie in a 2D camera's own plane.
#elif defined(NORMAL)
    result = vec4(toWorld * surfaceNormal(), 1);
#elif defined(ID)
    result = id;
#elif defined(MASK)
    result = vec4(1);
#elif defined(WIRE)
    result = vec4(0.01, 0.012, 0.016, 0.55);
#elif defined(LIT)
    result = vec4(toSrgb(litColor(base.rgb)), 1);
#else
    result = vec4(toSrgb(base.rgb), 1);
#endif
#ifdef BLEND
    result *= base.a;
#endif
#ifdef ALPHA_TEST
    testAlpha(alphaFactor);
#endif
}
