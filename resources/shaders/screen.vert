// For the programs that have no vertex shader of their own.
#include "quad.glsl"

uniform vec4 area = vec4(-1, -1, 1, 1); // The lower left and upper right corners.
noperspective out vec2 place;

void main() {
    place = mix(area.xy, area.zw, quadCorner());
    gl_Position = vec4(place, 0, 1);
}
