// Polynomials fitted to the sRGB curve, good to a quarter of an 8-bit step. On a CPU, pow() and sRGB framebuffers
// cost more than all the lighting.

// From 1 to 3 the result is above 1, so light that is a little too bright needs no clamping.
vec3 toSrgb(vec3 linear) {
    vec3 curve = sqrt(linear) * (1.4470538 + 0.8387116 * linear) - (0.0369386 + linear * (0.9418092 + 0.3077626 * linear));
    return mix(curve, linear * 12.92, lessThan(linear, vec3(0.0031308)));
}

vec3 toLinear(vec3 srgb) {
    vec3 curve =
        0.0009537 + srgb * (0.0318055 + srgb * (0.5262124 + srgb * (0.6482629 + srgb * (-0.2858972 + srgb * 0.0788154))));
    return mix(curve, srgb / 12.92, lessThan(srgb, vec3(0.04045)));
}
