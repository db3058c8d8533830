#include "placement.glsl"

void main() {
    gl_Position = toClip * vec4(placedPosition(), 1);
}
