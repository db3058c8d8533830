#pragma once

#include "core/render/photo_renderer.h"
#include "core/scene/shapes.h"
#include "tests/render/props.h"

#include <glm/gtc/matrix_transform.hpp>

// Small scenes whose light is known in closed form.
namespace sightline::test {

inline Material lambert(float albedo) {
    return {.color = {glm::vec3(albedo), 1}, .specular = 0};
}

inline Props& addBall(Props& props, const glm::dvec3& centre, double radius, const Material& material) {
    return props.add(shapeGeometry({Shape::Kind::Sphere, glm::dvec3(2 * radius)}), material,
                     glm::translate(glm::dmat4(1), centre - radius * yUp));
}

/// With that radiance from all sides, and no denoising.
inline FrameOptions photoUnder(float radiance, int paths) {
    return {.settings = {.quality = Quality::Photo, .paths = paths, .denoise = false},
            .environment = {.kind = Environment::Kind::Color, .color = glm::vec3(radiance)}};
}

inline Picture photoOf(const Props& props, const Projection& projection, const FrameOptions& options,
                       Pass pass = Pass::Radiance) {
    Progress progress;
    return PhotoRenderer().render(props.renderScene(), projection, options, pass, progress);
}

/// Over a square of a radiance picture, which reaches `reach` pixels from the corner `centre`.
inline glm::dvec3 meanAround(const Picture& picture, glm::ivec2 centre, int reach) {
    glm::dvec3 sum(0);
    for (int y = -reach; y < reach; ++y)
        for (int x = -reach; x < reach; ++x)
            sum += valueAt<glm::vec3>(picture, centre + glm::ivec2(x, y));
    return sum / (4.0 * reach * reach);
}

/// Of the 20 x 20 pixels in the middle of a view from viewTowards, which alone are traced.
inline glm::dvec3 middleRadiance(const Props& props, const View& view, const FrameOptions& options, int reach = 10) {
    return meanAround(photoOf(props, Projection(view).cropped({40, 40}, {20, 20}), options), {10, 10}, reach);
}

} // namespace sightline::test
