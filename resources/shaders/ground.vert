#include "quad.glsl"

uniform mat4 toClip, toShadow, toDarkness;
uniform vec3 low, high; // Opposite corners in eye space, at one height.
out vec3 position, shadowCoord;
out vec2 darknessUv;

void main() {
    position = mix(low, high, quadCorner().xxy);
    shadowCoord = (toShadow * vec4(position, 1)).xyz;
    darknessUv = (toDarkness * vec4(position, 1)).xy;
    gl_Position = toClip * vec4(position, 1);
}
