// Where a vertex is. The locations are VertexAttribute in uploads.h; eye space is explained in eye.h.
layout(location = 0) in vec3 offset;
layout(location = 6) in vec4 row0;
layout(location = 7) in vec4 row1;
layout(location = 8) in vec4 row2;

uniform mat4 toClip;

vec3 placedPosition() {
    vec4 local = vec4(offset, 1);
    return vec3(dot(row0, local), dot(row1, local), dot(row2, local));
}
