in vec2 uv;
uniform sampler2D darkness;
out vec4 result;

void main() {
    result = vec4(0, 0, 0, texture(darkness, uv).r);
}
