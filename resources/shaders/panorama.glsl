uniform sampler2D panorama;

// As Panorama::radiance, for a unit vector.
vec3 panoramaRadiance(vec3 direction) {
    vec2 angles = vec2(atan(direction.x, -direction.z), atan(length(direction.xz), direction.y));
    return textureLod(panorama, angles * vec2(0.15915494, 0.31830989) + vec2(0.5, 0), 0.0).rgb;
}
