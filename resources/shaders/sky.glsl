// The environment behind the scene.
#include "panorama.glsl"
#include "srgb.glsl"
#include "tone_mapping.glsl"

uniform float exposure;
uniform vec3 toSun, sunRadiance;
uniform float sunRadius, pixelsPerRadian;

vec3 skyColorAlong(vec3 ray) {
    vec3 direction = normalize(ray);
    float disc = clamp((sunRadius - distance(direction, toSun)) * pixelsPerRadian + 0.5, 0.0, 1.0);
    return encoded(toneMapped((panoramaRadiance(direction) + sunRadiance * disc) * exposure));
}
