#include "quad.glsl"

uniform vec4 area; // The lower left and upper right corners, from 0 to 1.
noperspective out vec2 uv;

void main() {
    uv = mix(area.xy, area.zw, quadCorner());
    gl_Position = vec4(uv * 2.0 - 1.0, 0, 1);
}
