#include "quad.glsl"

uniform vec4 corners[4]; // In clip space.
out vec2 uv;

void main() {
    uv = quadCorner();
    gl_Position = corners[gl_VertexID];
}
