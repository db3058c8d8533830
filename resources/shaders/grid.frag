noperspective in vec3 place;

uniform vec2 centre;       // In cells from a crossing of major lines.
uniform vec2 axes;         // Where the axes cross, likewise.
uniform vec3 colorU, colorV;
uniform float lineWidth;   // Pixels.
uniform float minorWeight; // Minor lines fade out as the next step comes near.
uniform float fadeScale;   // 1 / the square of the radius in cells at which nothing is left.

out vec4 result;

vec2 coverage(vec2 distance, vec2 pixelsPerCell) {
    return clamp(0.5 + 0.5 * lineWidth - abs(distance) * pixelsPerCell, 0.0, 1.0);
}

// Lines `step` cells apart, which vanish before they come close enough to shimmer.
float lines(vec2 cell, vec2 pixelsPerCell, float step) {
    vec2 covered = coverage(cell - step * roundEven(cell * (1.0 / step)), pixelsPerCell);
    covered *= clamp(pixelsPerCell * (step / 10.0) - 0.3, 0.0, 1.0);
    return max(covered.x, covered.y);
}

void main() {
    vec2 fromCentre = place.xy / place.z, cell = centre + fromCentre;
    vec2 perX = dFdx(fromCentre), perY = dFdy(fromCentre);
    vec2 pixelsPerCell = inversesqrt(perX * perX + perY * perY + 1e-20);
    float fade = max(1.0 - dot(fromCentre, fromCentre) * fadeScale, 0.0);

    float grey = max(lines(cell, pixelsPerCell, 1.0) * minorWeight,
                     lines(cell, pixelsPerCell, 10.0) * (0.2 + 0.6 * minorWeight));
    vec2 onAxis = coverage(cell - axes, pixelsPerCell * 0.8) * 0.85;
    result = mix(vec4(0.62, 0.64, 0.68, 1) * grey, vec4(colorU, 1), onAxis.y);
    result = mix(result, vec4(colorV, 1), onAxis.x) * (fade * fade);
}
