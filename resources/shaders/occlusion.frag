// From a picture of depths: ambient occlusion; eye-dome lighting; the depth; and 1 / the gap in depth that still counts
// as the same surface. Places are in the view's axes, with z ahead.

uniform sampler2D depths; // 0 where nothing is hit.
uniform vec2 principal, inverseFocal;
uniform float perspective; // 1, or 0 for an orthographic view.
uniform float reach;       // Texels.
out vec4 result;

const int slices = 3, steps = 7;
const float pi = 3.14159265, nowhere = 1e15;

vec3 placeAt(vec2 offset) {
    vec2 texel = gl_FragCoord.xy + offset;
    float depth = texelFetch(depths, ivec2(texel), 0).r;
    return depth == 0.0 ? vec3(nowhere) : vec3((texel - principal) * inverseFocal * mix(1.0, depth, perspective), depth);
}

// Along the surface, on whichever side it goes on in a straight line.
vec3 tangentAt(vec3 here, vec2 along) {
    vec3 after = placeAt(along) - here, before = here - placeAt(-along);
    float bendAfter = abs(placeAt(2.0 * along).z - here.z - 2.0 * after.z);
    float bendBefore = abs(here.z - placeAt(-2.0 * along).z - 2.0 * before.z);
    vec3 tangent = bendAfter < bendBefore ? after : before;
    return abs(tangent.z) < 0.5 * nowhere ? tangent : vec3(along, 0) * 1e-9;
}

// The cosine-weighted share of a slice that is open from the view vector to the angle h, for a normal at the angle n.
float openArc(float h, float n) {
    return 0.25 * (cos(n) + 2.0 * h * sin(n) - cos(2.0 * h - n));
}

// Jimenez et al. 2016, "Practical Realtime Strategies for Accurate Indirect Occlusion" (GTAO). It is divided by what
// the same slices give in the open, so that nothing convex darkens.
float ambientOcclusion(vec3 here, vec3 N, float texelWidth) {
    ivec2 cell = ivec2(gl_FragCoord.xy) & 3; // The blur averages these sixteen patterns.
    float turn = (float(cell.x * 4 + ((cell.x + cell.y) & 3)) + 0.5) / 16.0;
    float jitter = (float(cell.y * 4 + ((3 * cell.x + cell.y) & 3)) + 0.5) / 16.0;
    vec3 V = -normalize(mix(vec3(0, 0, 1), here, perspective));
    float inverseRadius = 1.0 / (reach * texelWidth), open = 0.0, whole = 0.0;
    for (int slice = 0; slice < slices; ++slice) {
        float angle = (float(slice) + turn) * (pi / float(slices));
        vec2 direction = vec2(cos(angle), sin(angle));
        vec3 across = normalize(vec3(direction, 0) - V * dot(direction, V.xy));
        vec2 inSlice = vec2(dot(N, across), max(dot(N, V), 1e-4));
        float n = atan(inSlice.x, inSlice.y), weight = length(inSlice);
        for (float side = -1.0; side < 2.0; side += 2.0) {
            float lowest = -side * inSlice.x / weight, horizon = lowest; // Cosines of angles from V.
            for (int i = 0; i < steps; ++i) {
                float share = (float(i) + fract(jitter + 0.618 * float(slice) + 0.25 * side)) / float(steps);
                vec3 way = placeAt(round(direction * (side * (1.0 + share * share * (reach - 1.0))))) - here;
                float square = dot(way, way), inverseLength = inversesqrt(square);
                float counts = clamp(1.5 - square * inverseLength * inverseRadius * 0.75, 0.0, 1.0) *
                               clamp(dot(way, N) * inverseLength * 8.0 - 0.5, 0.0, 1.0);
                horizon = max(horizon, mix(lowest, dot(way, V) * inverseLength, counts));
            }
            open += weight * openArc(side * acos(clamp(horizon, -1.0, 1.0)), n);
            whole += weight * openArc(side * acos(clamp(lowest, -1.0, 1.0)), n);
        }
    }
    return pow(clamp(open / whole, 1e-4, 1.0), 1.3); // Makes up for what the picture does not show.
}

// Darkens what its neighbours stand in front of. Boucheny 2009, "Visualisation scientifique de grands volumes de donnees".
float eyeDomeLighting(float depth, float texelWidth) {
    float sum = 0.0;
    for (int i = 0; i < 9; ++i)
        sum += clamp((depth - placeAt(vec2(i % 3 - 1, i / 3 - 1)).z) / texelWidth, 0.0, 16.0);
    return exp(-0.03 * sum);
}

void main() {
    vec3 here = placeAt(vec2(0));
    float texelWidth = inverseFocal.y * mix(1.0, here.z, perspective);
    vec3 right = tangentAt(here, vec2(1, 0)), up = tangentAt(here, vec2(0, 1));
    vec3 N = normalize(cross(normalize(up), normalize(right)));
    result = vec4(ambientOcclusion(here, N, texelWidth), 1, here.z, 1.0 / (abs(right.z) + abs(up.z) + texelWidth));
#ifdef EYE_DOME
    result.y = eyeDomeLighting(here.z, texelWidth);
#endif
    if (here.z == nowhere)
        result = vec4(1, 1, nowhere, 1);
}
