// The corner of the unit square that this vertex of Programs::drawQuad stands for.
vec2 quadCorner() {
    return vec2(gl_VertexID & 1, gl_VertexID >> 1);
}
