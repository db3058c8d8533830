noperspective in vec2 uv;
uniform sampler2D ideal;
uniform vec2 usedHalfSize;
out vec4 result;

void main() {
    if (any(greaterThan(abs(uv - 0.5), usedHalfSize)))
        discard;
    result = texture(ideal, uv);
}
