// Turns a triangle that the near plane cuts into a thick line along the cut.
layout(triangles) in;
layout(triangle_strip, max_vertices = 4) out;

uniform vec2 pixel; // In normalised device coordinates.
uniform float halfWidth;

// In pixels from the centre.
vec2 crossing(vec4 a, vec4 b) {
    vec4 point = mix(a, b, (a.w - a.z) / ((a.w - a.z) - (b.w - b.z)));
    return point.xy / point.w / pixel;
}

void emit(vec2 point) {
    gl_Position = vec4(point * pixel, 0.5, 1);
    EmitVertex();
}

void main() {
    vec4 a = gl_in[0].gl_Position, b = gl_in[1].gl_Position, c = gl_in[2].gl_Position;
    bool ab = (a.z > a.w) != (b.z > b.w), bc = (b.z > b.w) != (c.z > c.w);
    if (!ab && !bc)
        return;
    vec2 start = ab ? crossing(a, b) : crossing(c, a), end = bc ? crossing(b, c) : crossing(c, a);
    if (start == end)
        return;
    vec2 along = normalize(end - start) * halfWidth, across = vec2(-along.y, along.x);
    emit(start - along - across);
    emit(start - along + across);
    emit(end + along - across);
    emit(end + along + across);
}
