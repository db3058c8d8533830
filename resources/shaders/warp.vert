layout(location = 0) in vec2 place; // In the picture, from 0 to 1.
layout(location = 1) in vec3 sight; // What the lens sees there: right, down and ahead.
noperspective out vec3 direction;
noperspective out float height;

void main() {
    direction = sight;
    height = place.y;
    gl_Position = vec4(place * 2.0 - 1.0, 0, 1);
}
