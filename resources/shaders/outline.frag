// Colours the pixels around which the mask is neither full nor empty.
noperspective in vec2 uv;

uniform sampler2D mask;
uniform vec2 reach;
uniform vec3 color;

out vec4 result;

void main() {
#ifdef COARSE
    float covered = 4.0 * texture(mask, uv).r; // Its texels are wider than a pixel, so one fetch sees around.
#else
    vec2 turned = vec2(reach.x, -reach.y);
    float covered = texture(mask, uv + reach).r + texture(mask, uv - reach).r + texture(mask, uv + turned).r +
                    texture(mask, uv - turned).r;
#endif
    result = vec4(color, 1) * min(min(covered, 4.0 - covered) * 0.7, 1.0);
}
