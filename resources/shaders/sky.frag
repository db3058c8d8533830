#include "sky.glsl"

noperspective in vec3 rayOrColor;
out vec4 result;

void main() {
#ifdef CELLS
    result = vec4(rayOrColor, 1);
#else
    result = vec4(skyColorAlong(rayOrColor), 1);
#endif
}
