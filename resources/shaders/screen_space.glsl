// Reads the maps that screen_space.h explains.

uniform sampler2D occlusionTexels, behindGlass;
uniform vec3 toGuide; // From window coordinates to their texels: an offset, then a scale.
uniform float guideReach;

// Ambient occlusion and eye-dome lighting, from those of the four nearest texels that show the same surface. Kopf et
// al. 2007, "Joint Bilateral Upsampling".
vec2 screenOcclusion(float depth) {
    vec2 place = gl_FragCoord.xy * toGuide.z + toGuide.xy - 0.5, share = fract(place);
    vec3 sum = vec3(1e-6);
    for (int tap = 0; tap < 4; ++tap) {
        ivec2 corner = ivec2(tap & 1, tap >> 1);
        vec4 texel = texelFetch(occlusionTexels, ivec2(place) + corner, 0);
        vec2 nearness = mix(1.0 - share, share, vec2(corner)) + 0.01;
        float gap = (texel.z - depth) * texel.w;
        sum += vec3(texel.xy, 1) * (nearness.x * nearness.y / (1.0 + gap * gap));
    }
    return sum.xy / sum.z;
}

// What lies behind glass, `shift` pixels away and blurred by a share of the most that the guide allows.
vec4 pictureBehind(vec2 shift, float blur) {
    shift *= toGuide.z;
    shift *= min(0.5 * guideReach / max(length(shift), 1e-6), 1.0);
    vec2 place = gl_FragCoord.xy * toGuide.z + toGuide.xy + shift, size = vec2(textureSize(behindGlass, 0));
    float radius = 0.3 * guideReach * blur, level = log2(max(0.5 * radius, 1.0));
    vec4 sum = vec4(0);
    for (int tap = 0; tap < 8; ++tap) {
        vec2 spiral = vec2(cos(2.39996 * float(tap)), sin(2.39996 * float(tap))) * sqrt((float(tap) + 0.5) / 8.0);
        sum += textureLod(behindGlass, (place + spiral * radius) / size, level);
    }
    return sum / 8.0;
}
