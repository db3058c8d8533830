#include "placement.glsl"

uniform vec4 cutPlane;
out float side;

void main() {
    vec4 placed = vec4(placedPosition(), 1);
    gl_Position = toClip * placed;
#ifdef CUT
    side = dot(cutPlane, placed);
#else
    side = gl_Position.w - gl_Position.z; // Of the near plane.
#endif
}
