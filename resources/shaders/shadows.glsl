// How much of a light reaches a place. The maps and uniforms are explained in shadow_layouts.h and shadow_lookup.h.

uniform sampler2DArrayShadow sunMaps, lampMaps;
uniform float sunMapSide, lampMapSide, lampMapFocal;

// Percentage-closer filtering with a tent of 3 x 3 texels, in four bilinear taps. Castano 2013, "Shadow Mapping Summary".
float tentFiltered(sampler2DArrayShadow maps, float side, float layer, vec3 coord) {
    vec2 texel = floor(coord.xy * side + 0.5), share = coord.xy * side + 0.5 - texel;
    vec4 weights = vec4(3.0 - 2.0 * share, 1.0 + 2.0 * share);
    vec4 taps = (texel.xyxy + vec4(2.0 - share, share) / weights + vec4(-1.5, -1.5, 0.5, 0.5)) / side;
    return (weights.x * weights.y * texture(maps, vec4(taps.xy, layer, coord.z)) +
            weights.z * weights.y * texture(maps, vec4(taps.zy, layer, coord.z)) +
            weights.x * weights.w * texture(maps, vec4(taps.xw, layer, coord.z)) +
            weights.z * weights.w * texture(maps, vec4(taps.zw, layer, coord.z))) / 16.0;
}

#if defined(CASCADED_SUNS)
#define CASCADES 6
uniform vec4 sunAxes[3 * CASCADED_SUNS];
uniform vec4 cascades[2 * CASCADES * CASCADED_SUNS]; // Finest first: scale and metres a texel; offset and layer.

// From the finest cascade that holds the place. Looking a little off the surface keeps it from shadowing itself.
float sunVisibility(int sun, vec3 place, vec3 normal) {
    if (sun >= CASCADED_SUNS)
        return 1.0;
    mat3 axes = mat3(sunAxes[3 * sun].xyz, sunAxes[3 * sun + 1].xyz, sunAxes[3 * sun + 2].xyz);
    vec3 seen = axes * place;
    vec4 scale = vec4(0), offset = vec4(-1);
    for (int i = CASCADES - 1; i >= 0; --i) {
        vec4 nextScale = cascades[2 * (sun * CASCADES + i)], nextOffset = cascades[2 * (sun * CASCADES + i) + 1];
        vec3 coord = seen * nextScale.xyz + nextOffset.xyz;
        bool holds = max(abs(coord.x - 0.5), abs(coord.y - 0.5)) < 0.495 && coord.z > 0.0;
        scale = holds ? nextScale : scale;
        offset = holds ? nextOffset : offset;
    }
    vec3 coord = (seen + axes * normal * (1.5 * scale.w)) * scale.xyz + offset.xyz;
    return max(tentFiltered(sunMaps, sunMapSide, offset.w, coord), float(offset.w < 0.0));
}
#elif defined(SHADOW)
// The first sun's only, from one map of the whole scene.
float sunVisibility(int sun, vec3 place, vec3 normal) {
    if (sun > 0)
        return 1.0;
    vec4 coord = vec4(shadowCoord.xy, 0, max(shadowCoord.z, 0.0));
#ifdef SMOOTH_SHADOW
    float sum = 0.0;
    for (int tap = 0; tap < 4; ++tap)
        sum += texture(sunMaps, coord + vec4((vec2(tap & 1, tap >> 1) - 0.5) / sunMapSide, 0, 0));
    return sum / 4.0;
#else
    return texture(sunMaps, coord);
#endif
}
#else
#define sunVisibility(sun, place, normal) 1.0
#endif

// `cube` is the layer of the lamp's first face, then a and b in depth = a / z + b. A lamp without maps has b = 2.
float lampVisibility(vec3 fromLamp, vec3 normal, vec3 cube) {
    vec3 d = fromLamp + normal * (length(fromLamp) * 3.0 / lampMapSide), size = abs(d);
    float axis = size.x >= max(size.y, size.z) ? 0.0 : size.y >= size.z ? 1.0 : 2.0;
    d = axis == 0.0 ? d : axis == 1.0 ? d.yzx : d.zxy;
    vec3 coord = vec3(-d.y * sign(d.x) * lampMapFocal, d.z * lampMapFocal, cube.y) / abs(d.x) + vec3(0.5, 0.5, cube.z);
    float layer = cube.x + 2.0 * axis + float(d.x < 0.0);
#ifdef SMOOTH_LAMP_SHADOWS
    return tentFiltered(lampMaps, lampMapSide, layer, vec3(coord.xy, max(coord.z, 0.0)));
#else
    return texture(lampMaps, vec4(coord.xy, layer, max(coord.z, 0.0)));
#endif
}
