// From exposed light to what is written. The radiance pass takes light as it is.

uniform float shoulder;

#ifdef RADIANCE
#define toneMapped(light) (light)
#define clipped(light) (light)
#define encoded(light) (light)
#define decoded(light) (light)
#else
// As in tone_curve.h.
vec3 toneMapped(vec3 light) {
    vec3 excess = max(light - shoulder, 0.0);
    return min(light, shoulder) + (1.0 - shoulder) * excess / (excess + (1.0 - shoulder));
}
#define clipped(light) min(light, 1.0)
#define encoded(light) toSrgb(light)
#define decoded(color) toLinear(color)
#endif

#ifdef FILTERS
layout(location = 0, index = 0) out vec4 result;
layout(location = 0, index = 1) out vec4 through; // What the picture so far is multiplied by.

// Adds `light` to the share `passed` of what is behind. Blending works on encoded values, where that is a curve: this
// takes the line that meets it at a dark and a bright grey.
void filterPicture(vec3 light, vec3 passed) {
    const vec3 dark = vec3(0.05), bright = vec3(0.8);
    vec3 low = encoded(clipped(light + passed * dark)), high = encoded(clipped(light + passed * bright));
#ifdef RADIANCE
    vec3 slope = passed, added = light;
#else
    vec3 slope = (high - low) / (encoded(bright) - encoded(dark)), added = max(low - slope * encoded(dark), 0.0);
#endif
    through = vec4(slope, dot(slope, vec3(1.0 / 3.0)));
    result = vec4(added, 1.0 - through.a);
}
#endif
