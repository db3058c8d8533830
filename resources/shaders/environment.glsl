// The light from all round, in units where 1 makes a white surface white. The uniforms are explained in lights.h.

#ifdef STUDIO
#ifdef STUDIO_CONSTANTS
const vec4 studio[6] = vec4[6](STUDIO_CONSTANTS);
#else
uniform vec4 studio[6];
#endif
#define keyDirection studio[0].xyz
#define keyColor studio[1].rgb
#define fillDirection studio[2].xyz
#define fillColor studio[3].rgb
#define skyColor studio[4].rgb
#define groundColor studio[5].rgb

// Without the key light, which has highlights.
vec3 environmentIrradiance(vec3 N) {
    return mix(groundColor, skyColor, 0.5 + 0.5 * N.y) + fillColor * max(dot(N, fillDirection), 0.0);
}

// What a mirror would show: a bright horizon between sky and ground, which blurs with roughness.
vec3 environmentRadiance(vec3 direction, float roughness) {
    float above = clamp(0.5 + direction.y / (0.04 + 2.4 * roughness), 0.0, 1.0);
    float horizon = 1.0 - abs(direction.y);
    return mix(groundColor * 0.7, skyColor * (1.2 + 1.3 * horizon * horizon), above);
}
#else
uniform mat4 irradianceRed, irradianceGreen, irradianceBlue;
uniform vec4 zonalIrradiance[5];
uniform samplerCube reflections;
uniform mat3 toPanorama;
uniform float reflectionExposure, roomShare;

// Ramamoorthi and Hanrahan 2001, "An Efficient Representation for Irradiance Environment Maps".
vec3 environmentIrradiance(vec3 N) {
#ifdef ZONAL_IRRADIANCE
    // Of the second order only the term about the vertical, which leaves a CPU a third as many uniforms to read.
    return max(zonalIrradiance[0].rgb * N.x + zonalIrradiance[2].rgb * N.z + zonalIrradiance[4].rgb +
                   (zonalIrradiance[1].rgb + zonalIrradiance[3].rgb * N.y) * N.y, 0.0);
#else
    vec4 n = vec4(N, 1);
    return max(vec3(dot(n, irradianceRed * n), dot(n, irradianceGreen * n), dot(n, irradianceBlue * n)), 0.0);
#endif
}

// The levels are those of environment_maps.cpp. In a room, things reflect its even light more than the sky.
vec3 environmentRadiance(vec3 direction, float roughness) {
    vec3 open = textureLod(reflections, toPanorama * direction, 4.0 * roughness * (2.0 - roughness)).rgb;
    return open * reflectionExposure + environmentIrradiance(direction) * roomShare;
}
#endif
