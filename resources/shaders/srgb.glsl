// Polynomials fitted to the sRGB curve, good to a quarter of an 8-bit step. On a CPU, pow() and sRGB framebuffers
// cost more than all the lighting.

vec3 toSrgb(vec3 linear) {
    vec3 root = sqrt(min(linear, 1.0));
    vec3 curve = -0.0369386 + root * (1.4470538 + root * (-0.9418092 + root * (0.8387116 - root * 0.3077626)));
    return mix(curve, linear * 12.92, lessThan(linear, vec3(0.0031308)));
}

vec3 toLinear(vec3 srgb) {
    vec3 curve =
        0.0009537 + srgb * (0.0318055 + srgb * (0.5262124 + srgb * (0.6482629 + srgb * (-0.2858972 + srgb * 0.0788154))));
    return mix(curve, srgb / 12.92, lessThan(srgb, vec3(0.04045)));
}
