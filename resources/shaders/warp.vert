layout(location = 0) in vec4 places; // In the distorted picture and in the ideal one, each from 0 to 1.
noperspective out vec2 uv;

void main() {
    uv = places.zw;
    gl_Position = vec4(places.xy * 2.0 - 1.0, 0, 1);
}
