#include "quad.glsl"

uniform vec4 top, bottom; // Premultiplied.
noperspective out vec4 tint;

void main() {
    tint = mix(bottom, top, quadCorner().y);
    gl_Position = vec4(quadCorner() * 2.0 - 1.0, 0, 1);
}
