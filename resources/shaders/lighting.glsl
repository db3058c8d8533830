// A built-in sky, ground and two lights, then the scene's own suns and lamps (see lighting.h).
// Light is in units where 1 makes a white surface that faces it white.

#if SUNS > 0
uniform vec4 suns[2 * SUNS];
#endif
#if LAMPS > 0
uniform vec4 lamps[3 * LAMPS];
#endif
uniform sampler2DShadow shadowMap;

// No two faces of an upright box get the same light, so that walls, floor and ceiling can be told apart.
const vec3 keyDirection = normalize(vec3(0.26, 0.76, 0.58)), keyColor = vec3(0.73, 0.70, 0.64);
const vec3 fillDirection = normalize(vec3(-0.9, 0.0, -0.36)), fillColor = vec3(0.22, 0.23, 0.26);
const vec3 skyColor = vec3(0.36, 0.40, 0.47), groundColor = vec3(0.23, 0.21, 0.19);
// Beside the scene's own lights, the built-in ones only keep the shade readable.
const float skyShare = SUNS > 0 ? 0.75 : LAMPS > 0 ? 0.5 : 1.0;
const float keyShare = SUNS > 0 ? 0.2 : LAMPS > 0 ? 0.6 : 1.0;

struct Surface {
    vec3 normal;
    vec3 toEye;
    float alpha2;  // GGX's roughness to the fourth power.
    vec3 diffuse;  // The light that has arrived so far,
    vec3 specular; // and what of it a perfect reflector sends to the eye.
};

void shine(inout Surface surface, vec3 toLight, vec3 light) {
    vec3 arriving = light * max(dot(surface.normal, toLight), 0.0);
    surface.diffuse += arriving;
#ifdef GLOSSY
    // GGX's distribution with Kelemen's visibility, which needs no square root.
    vec3 halfway = toLight + surface.toEye;
    float length2 = max(dot(halfway, halfway), 0.1);
    float along = dot(surface.normal, halfway);
    float spread = min(along * along / length2, 1.0) * (surface.alpha2 - 1.0) + 1.0;
    surface.specular += arriving * (surface.alpha2 / (spread * spread * length2));
#endif
}

// What a mirror would show: a bright horizon between sky and ground, which blurs with roughness.
vec3 surroundings(vec3 direction, float rough) {
    float above = clamp(0.5 + direction.y / (0.04 + 2.4 * rough), 0.0, 1.0);
    float glow = 1.0 - abs(direction.y);
    return mix(groundColor * 0.7, skyColor * (1.2 + 1.3 * glow * glow), above);
}

float sunlight() {
#if defined(SMOOTH_SHADOW)
    float sum = 0.0;
    vec2 texel = 1.0 / vec2(textureSize(shadowMap, 0));
    for (int tap = 0; tap < 4; ++tap)
        sum += texture(shadowMap, shadowPlace + vec3((vec2(tap & 1, tap >> 1) - 0.5) * texel, 0));
    return sum / 4.0;
#elif defined(SHADOW)
    return texture(shadowMap, shadowPlace);
#else
    return 1.0;
#endif
}

void shineStageLights(inout Surface surface) {
#if SUNS > 0
    for (int i = 0; i < SUNS; ++i)
        shine(surface, suns[2 * i].xyz, suns[2 * i + 1].rgb * (i == 0 ? sunlight() : 1.0));
#endif
#if LAMPS > 0
    for (int i = 0; i < LAMPS; ++i) {
        vec3 toLamp = lamps[3 * i].xyz - position;
        float distance2 = max(dot(toLamp, toLamp), 1e-6);
        toLamp *= inversesqrt(distance2);
        float reach = distance2 * lamps[3 * i].w;
        float cone = clamp(dot(toLamp, lamps[3 * i + 2].xyz) + lamps[3 * i + 1].w, 0.0, 1.0);
        shine(surface, toLamp, lamps[3 * i + 1].rgb * (cone * cone * max(1.0 - reach * reach, 0.0) / distance2));
    }
#endif
}

vec3 shade(vec3 base, float metal, float rough, float open, vec3 normal, vec3 toEye) {
    float alpha = max(rough * rough, 0.02);
    vec3 ambient = mix(groundColor, skyColor, 0.5 + 0.5 * normal.y);
    Surface surface = Surface(normal, toEye, alpha * alpha, ambient, vec3(0));
#ifdef GLOSSY
    surface.specular = surroundings(reflect(-toEye, normal), rough);
#endif
    shine(surface, keyDirection, keyColor * keyShare);
    surface.diffuse += fillColor * max(dot(normal, fillDirection), 0.0);
    open *= skyShare;
#ifdef DEPTH_CUE
    open *= 0.6 + 0.5 / (1.0 + abs(remoteness));
#endif
    surface.diffuse *= open;
    surface.specular *= open;
    shineStageLights(surface);

    // A rough surface reflects as it scatters, so only glossy ones need to know where the eye is.
    vec3 lit = base * surface.diffuse;
#ifdef GLOSSY
    float gloss = clamp((mix(0.69, 0.99, metal) - rough) * 5.0, 0.0, 1.0);
    float grazing = 1.0 - clamp(dot(normal, toEye), 0.0, 1.0);
    float grazing2 = grazing * grazing;
    vec3 reflectance = mix(mix(vec3(0.04), base, metal), vec3(1), grazing2 * grazing2 * grazing * (1.0 - rough));
    lit = mix(lit, lit * (1.0 - metal) + reflectance * surface.specular, gloss);
#endif
#if defined(GLOSSY) || SUNS + LAMPS > 0
    vec3 excess = max(lit - 0.75, 0.0); // Highlights roll off to white instead of clipping.
    lit += excess * 0.25 / (excess + 0.25) - excess;
#endif
    return lit;
}
