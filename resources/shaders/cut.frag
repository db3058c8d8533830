out vec4 result;

void main() {
    result = vec4(0.02, 0.02, 0.03, 1);
}
