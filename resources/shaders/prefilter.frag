// One face of a cube map, blurred by the GGX lobe as if it were seen head on: the first sum of Karis 2013, "Real Shading
// in Unreal Engine 4".
#include "panorama.glsl"

noperspective in vec2 place;
uniform mat3 face; // Right, up and outwards.
uniform float alpha2;
uniform int samples;
out vec4 result;

void main() {
    vec3 N = normalize(face * vec3(place, 1));
    vec3 right = normalize(cross(N, vec3(0.001, 1, 0.002))), up = cross(right, N);
    vec4 sum = vec4(0);
    for (int i = 0; i < samples; ++i) {
        float share = (float(i) + 0.5) / float(samples), turn = 2.39996 * float(i); // The golden angle.
        float NoH2 = min((1.0 - share) / (1.0 + (alpha2 - 1.0) * share), 1.0), NoL = 2.0 * NoH2 - 1.0;
        vec3 L = (right * cos(turn) + up * sin(turn)) * sqrt(max(1.0 - NoL * NoL, 0.0)) + N * NoL;
        sum += vec4(panoramaRadiance(L), 1) * max(NoL, 0.0);
    }
    result = sum / sum.a;
}
