// Reads a lit material's factors and maps into a Surface.

uniform sampler2D emissionMap, metalMap, normalMap, occlusionMap;
uniform vec3 emission, dielectricF0, specularColor, sheenColor;
uniform float metallic, roughness, normalScale, occlusionStrength, specular;
uniform float transmission, clearCoat, clearCoatRoughness, sheenRoughness;

// The layers' maps are rare, so they share one varying and are transformed here.
uniform sampler2D specularMap, specularColorMap, transmissionMap, coatMap, coatRoughnessMap, coatNormalMap, sheenMap,
    sheenRoughnessMap;
uniform mat3 specularTransform, specularColorTransform, transmissionTransform, coatTransform, coatRoughnessTransform,
    coatNormalTransform, sheenTransform, sheenRoughnessTransform;
#define uv0 layerUvs.xy
#define uv1 layerUvs.zw

vec2 transformed(mat3 transform, vec2 uv) {
    return (transform * vec3(uv, 1)).xy;
}

#if defined(NORMAL_MAP) || defined(COAT_NORMAL_MAP)
// The tangents are the directions in which u grows and v falls. Unless stored, they are found from how both change
// between pixels.
vec3 mappedNormal(vec3 normal, sampler2D map, vec2 uv, float scale) {
    vec3 bump = (texture(map, uv).xyz * 2.0 - 1.0) * vec3(scale, scale, 1);
    float side = gl_FrontFacing ? 1.0 : -1.0;
#ifdef TANGENTS
    vec3 right = tangent.xyz - normal * dot(normal, tangent.xyz), down = cross(right, normal) * (tangent.w * side);
#else
    vec2 uvX = dFdx(uv), uvY = dFdy(uv);
    vec3 alongX = cross(dFdy(position), normal), alongY = cross(normal, dFdx(position));
    vec3 right = alongX * uvX.x + alongY * uvY.x, down = alongX * uvX.y + alongY * uvY.y;
#endif
    right *= inversesqrt(max(dot(right, right), 1e-36));
    down *= inversesqrt(max(dot(down, down), 1e-36));
    return normalize((right * bump.x - down * bump.y) * side + normal * bump.z);
}
#endif

void readLayerMaps(inout Surface surface) {
    vec3 tint = specularColor;
#ifdef SPECULAR_MAP
    surface.dielectricF90 *= texture(specularMap, transformed(specularTransform, SPECULAR_MAP)).a;
#endif
#ifdef SPECULAR_COLOR_MAP
    tint *= texture(specularColorMap, transformed(specularColorTransform, SPECULAR_COLOR_MAP)).rgb;
#endif
    surface.dielectricF0 = min(dielectricF0 * tint, 1.0) * surface.dielectricF90;
#ifdef TRANSMISSION_MAP
    surface.transmission *= texture(transmissionMap, transformed(transmissionTransform, TRANSMISSION_MAP)).r;
#endif
#ifdef COAT_MAP
    surface.coat *= texture(coatMap, transformed(coatTransform, COAT_MAP)).r;
#endif
#ifdef COAT_ROUGHNESS_MAP
    surface.coatRoughness *= texture(coatRoughnessMap, transformed(coatRoughnessTransform, COAT_ROUGHNESS_MAP)).g;
#endif
#ifdef COAT_NORMAL_MAP
    surface.coatN = mappedNormal(surface.coatN, coatNormalMap, transformed(coatNormalTransform, COAT_NORMAL_MAP), 1.0);
#endif
#ifdef SHEEN_MAP
    surface.sheenColor *= texture(sheenMap, transformed(sheenTransform, SHEEN_MAP)).rgb;
#endif
#ifdef SHEEN_ROUGHNESS_MAP
    surface.sheenRoughness *= texture(sheenRoughnessMap, transformed(sheenRoughnessTransform, SHEEN_ROUGHNESS_MAP)).a;
#endif
}

Surface surfaceOf(vec3 baseColor, vec3 normal) {
    Surface surface = Surface(baseColor, metallic, roughness, normal, normal, normal, vec3(1), vec3(0.04), 1.0,
                              transmission, clearCoat, clearCoatRoughness, normal, sheenColor, sheenRoughness);
#ifdef NORMAL_MAP
    surface.N = mappedNormal(normal, normalMap, normalUv, normalScale);
#endif
#ifdef GLOSSY
    surface.V = -normalize(mix(front, position, perspective));
#endif
#ifdef METAL_MAP
    vec4 metalTexel = texture(metalMap, metalUv);
    surface.metallic *= metalTexel.b;
    surface.roughness *= metalTexel.g;
#endif
#ifdef OCCLUSION
    // What blocks the light also passes some on, again and again: a geometric series.
    float open = screenOcclusion(dot(position, front)).x;
    surface.occlusion = open / (1.0 - 0.3 * baseColor * (1.0 - open));
#endif
#ifdef OCCLUSION_MAP
    surface.occlusion = min(surface.occlusion, mix(1.0, texture(occlusionMap, occlusionUv).r, occlusionStrength));
#endif
#ifdef LAYERS
    surface.dielectricF90 = specular;
    readLayerMaps(surface);
#endif
    return surface;
}

vec3 emittedLight() {
#if defined(EMISSION_MAP)
    return emission * texture(emissionMap, emissionUv).rgb;
#elif defined(EMISSIVE)
    return emission;
#else
    return vec3(0);
#endif
}
