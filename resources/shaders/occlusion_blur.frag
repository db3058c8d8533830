// Averages the ambient occlusion of occlusion.frag over four steps, as far as they lie in one plane.

uniform sampler2D texels;
uniform vec2 along;
uniform float contrast; // Values that differ by 1 / this are not mixed.
out vec4 result;

vec4 texelAt(float offset) {
    return texelFetch(texels, ivec2(gl_FragCoord.xy + along * offset), 0);
}

void main() {
    result = texelAt(0.0);
    vec4 a = texelAt(-2.0), b = texelAt(-1.0), c = texelAt(1.0), d = texelAt(2.0);
    vec4 values = vec4(a.x, b.x, c.x, d.x), gaps = vec4(a.z, b.z, c.z, d.z) - result.z;
    float slope = abs(gaps.x - 2.0 * gaps.y) < abs(gaps.w - 2.0 * gaps.z) ? -gaps.y : gaps.z;
    slope = abs(slope) * result.w < 2.0 * length(along) ? slope : 0.0;
    vec4 offPlane = abs(gaps - slope * vec4(-2, -1, 1, 2)) * result.w * length(along); // Long steps are stricter.
    vec4 weights = vec4(0.5, 1, 1, 0.5) * clamp(1.5 - offPlane, 0.0, 1.0);
    weights *= max(1.0 - abs(values - result.x) * contrast, 0.0);
    result.x = (result.x + dot(values, weights)) / (1.0 + dot(weights, vec4(1)));
}
