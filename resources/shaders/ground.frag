// A ground that is not seen itself, but darkens the background by the share of its light that the scene keeps from it.
in vec3 position, shadowCoord;
in vec2 darknessUv;

#include "screen_space.glsl"
#include "shadows.glsl"
#include "srgb.glsl"
#include "tone_mapping.glsl"

uniform vec3 front;
uniform sampler2D darkness;
uniform vec3 ambientShare;
uniform vec4 sunShares[4];

#ifdef DEPTH
out vec4 result;

void main() {
    result = vec4(dot(position, front));
}
#else
void main() {
    float open = 1.0 - texture(darkness, darknessUv).r;
#ifdef OCCLUSION
    open *= screenOcclusion(dot(position, front)).x;
#endif
    vec3 kept = ambientShare * (1.0 - open);
    for (int i = 0; i < 4; ++i)
        kept += sunShares[i].rgb * (1.0 - sunVisibility(i, position, vec3(0, 1, 0)));
    filterPicture(vec3(0), max(1.0 - kept, 0.0));
}
#endif
