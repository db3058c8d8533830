#include "quad.glsl"

uniform mat3 toRay; // From a place in the picture, from 0 to 1, to the panorama's axes.
noperspective out vec3 ray;

void main() {
    ray = toRay * vec3(quadCorner(), 1);
    gl_Position = vec4(quadCorner() * 2.0 - 1.0, -1, 1); // Clamped to the far plane.
}
