// Turns a triangle that a section cuts into a thick line along the cut.
layout(triangles) in;
layout(triangle_strip, max_vertices = 4) out;

in float side[];
uniform vec2 pixel; // In normalised device coordinates.
uniform float halfWidth;

vec4 crossing(int a, int b) {
    return mix(gl_in[a].gl_Position, gl_in[b].gl_Position, side[a] / (side[a] - side[b]));
}

// In pixels from the centre. An end that is behind the eye or beside it moves towards the other.
vec2 endOf(vec4 end, vec4 other) {
    float least = 1e-3 * other.w;
    end = end.w < least ? mix(end, other, (least - end.w) / (other.w - end.w)) : end;
    return end.xy / end.w / pixel;
}

void emit(vec2 point) {
    gl_Position = vec4(point * pixel, 0.5, 1);
    gl_ClipDistance[0] = 1.0;
    EmitVertex();
}

void main() {
    bool ab = (side[0] < 0.0) != (side[1] < 0.0), bc = (side[1] < 0.0) != (side[2] < 0.0);
    if (!ab && !bc)
        return;
    vec4 from = ab ? crossing(0, 1) : crossing(2, 0), to = bc ? crossing(1, 2) : crossing(2, 0);
    vec2 start = endOf(from, to), end = endOf(to, from);
    if (max(from.w, to.w) <= 0.0 || start == end)
        return;
    vec2 along = normalize(end - start) * halfWidth, across = vec2(-along.y, along.x);
    emit(start - along - across);
    emit(start - along + across);
    emit(end + along - across);
    emit(end + along + across);
}
