// With CELLS, each instance is a strip of a grid, and the colour is found only at its vertices.
#include "quad.glsl"
#include "sky.glsl"

uniform mat3 toRay; // From a place in the picture, from 0 to 1, to the panorama's axes.
noperspective out vec3 rayOrColor;

void main() {
#ifdef CELLS
    vec2 place = (quadCorner() + vec2(gl_InstanceID, 0)) / CELLS;
    rayOrColor = skyColorAlong(toRay * vec3(place, 1));
#else
    vec2 place = quadCorner();
    rayOrColor = toRay * vec3(place, 1);
#endif
    gl_Position = vec4(place * 2.0 - 1.0, -1, 1); // Clamped to the far plane.
}
