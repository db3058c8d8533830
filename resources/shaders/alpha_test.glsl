// Cuts the holes of a mask. It reads the full texture and never a mipmap, whose averaged alpha would fall below the
// cutoff and make a far fence or forest vanish.

uniform float cutoff;
uniform vec2 noiseOrigin; // In window coordinates. The same pixel of the picture in every tile.

#if defined(MULTISAMPLED) && defined(GL_ARB_sample_shading)
#define ALPHA_TAPS 4
#else
#define ALPHA_TAPS 1
#endif
const vec2 rooks[4] = vec2[](vec2(1, 0), vec2(3, 1), vec2(0, 2), vec2(2, 3)); // The usual pattern of four samples.

// Well spread from pixel to pixel, and from 0 to 1: Roberts's R2 sequence, over the plane.
vec2 pixelNoise() {
    vec2 pixel = floor(gl_FragCoord.xy) - noiseOrigin;
    return fract(mat2(0.7548777, 0.5698403, 0.5698403, 0.7548777) * pixel + vec2(0.5, 0.21));
}

// `alpha` is that of the material and the vertices.
void testAlpha(float alpha) {
#if !defined(COLOR_MAP)
    if (alpha < cutoff)
        discard;
#elif !defined(JITTER)
    if (alpha * textureLod(colorMap, colorUv, 0.0).a < cutoff)
        discard;
#else
    // Jitter keeps a fine pattern from falling into step with the pixels. A magnified texture has none so fine.
    mat2 uvPerPixel = mat2(dFdx(colorUv), dFdy(colorUv));
    vec2 texelsPerPixel = (abs(uvPerPixel[0]) + abs(uvPerPixel[1])) * vec2(textureSize(colorMap, 0));
    vec2 jitter = mix(vec2(0.5), pixelNoise(), clamp(max(texelsPerPixel.x, texelsPerPixel.y) - 1.0, 0.0, 1.0));
    int covered = 0;
    for (int tap = 0; tap < ALPHA_TAPS; ++tap) {
        vec2 uv = colorUv + uvPerPixel * ((rooks[tap] * float(ALPHA_TAPS > 1) + jitter) / float(ALPHA_TAPS) - 0.5);
        covered |= alpha * textureLod(colorMap, uv, 0.0).a < cutoff ? 0 : 1 << tap;
    }
    if (covered == 0)
        discard;
#if ALPHA_TAPS > 1
    gl_SampleMask[0] = covered * 0x11111111;
#endif
#endif
}
