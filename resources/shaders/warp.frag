// With CUBE, the ideal picture is on one face of a cube round the eye, and may hold LIGHT or DEPTH.
noperspective in vec3 direction;
noperspective in float height;
uniform sampler2D ideal;
uniform mat3 toPinhole;
uniform vec2 scale, principal, usedHalfSize;
uniform float isRange;
uniform vec4 top, bottom;
out vec4 result;

void main() {
    vec3 local = toPinhole * direction;
    vec2 uv = principal + scale * local.xy / local.z;
#ifdef LIGHT
    // Towards the corners of a face, one pixel covers several of the ideal picture's.
    vec2 texels = vec2(textureSize(ideal, 0)), across = dFdx(uv), up = dFdy(uv);
    across *= 0.25 * clamp(length(across * texels) - 1.0, 0.0, 1.0);
    up *= 0.25 * clamp(length(up * texels) - 1.0, 0.0, 1.0);
#endif
#ifdef CUBE
    if (max(abs(local.x), abs(local.y)) > local.z)
        discard;
#endif
    if (any(greaterThan(abs(uv - 0.5), usedHalfSize)))
        discard;
#if defined(LIGHT)
    result = (textureLod(ideal, uv + across + up, 0.0) + textureLod(ideal, uv + across - up, 0.0) +
              textureLod(ideal, uv - across + up, 0.0) + textureLod(ideal, uv - across - up, 0.0)) / 4.0;
    result += (1.0 - result.a) * mix(vec4(bottom.rgb * bottom.a, bottom.a), vec4(top.rgb * top.a, top.a), height);
#elif defined(DEPTH)
    result = textureLod(ideal, uv, 0.0) * mix(direction.z, length(direction), isRange) / local.z;
#else
    result = textureLod(ideal, uv, 0.0);
#endif
}
