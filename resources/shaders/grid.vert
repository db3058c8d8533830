// An endless plane, as one quad over the picture. Across it, the plane's depth and its homogeneous coordinates are
// linear, so they are worked out in doubles for the four corners.
#include "quad.glsl"

uniform vec4 corners[4]; // The place in cells (x/z, y/z) from the point of the grid that it fades around, and the depth.
noperspective out vec3 place;

void main() {
    place = corners[gl_VertexID].xyz;
    gl_Position = vec4(quadCorner() * 2.0 - 1.0, corners[gl_VertexID].w, 1);
    gl_ClipDistance[0] = place.z - 1.0 / 7.0; // Nothing is filled beyond where it has faded.
}
