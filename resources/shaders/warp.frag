noperspective in vec2 uv;
uniform sampler2D ideal;
out vec4 result;

void main() {
    result = texture(ideal, uv);
}
