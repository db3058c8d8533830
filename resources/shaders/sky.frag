// The environment behind the scene.
#include "panorama.glsl"
#include "srgb.glsl"
#include "tone_mapping.glsl"

noperspective in vec3 ray;
uniform float exposure;
uniform vec3 toSun, sunRadiance;
uniform float sunRadius, pixelsPerRadian;
out vec4 result;

void main() {
    vec3 direction = normalize(ray);
    float disc = clamp((sunRadius - distance(direction, toSun)) * pixelsPerRadian + 0.5, 0.0, 1.0);
    result = vec4(encoded(toneMapped((panoramaRadiance(direction) + sunRadiance * disc) * exposure)), 1);
}
