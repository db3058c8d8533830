#pragma once

#include "core/render/offscreen_renderer.h"

#include <cstring>

// Small scenes built by hand, and ways to read their pictures.
namespace sightline::test {

/// A rectangle that faces `across` x `upward`, with a whole texture on it. The two vectors are half of its sides.
inline std::shared_ptr<Geometry> panelAt(const glm::dvec3& centre, const glm::vec3& across = {1, 0, 0},
                                         const glm::vec3& upward = {0, 1, 0}) {
    auto panel = std::make_shared<Geometry>();
    panel->origin = centre;
    panel->positions = {-across - upward, across - upward, across + upward, upward - across};
    panel->uvs[0] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    panel->indices = {0, 1, 2, 0, 2, 3};
    panel->updateBounds();
    return panel;
}

inline Material unlitPaint(const glm::vec3& linear) {
    return {.color = {linear, 1}, .unlit = true};
}

/// Each thing that is added gets the next id, from 1.
class Props {
public:
    Props& add(const std::shared_ptr<const Geometry>& geometry, const Material& material = {},
               const glm::dmat4& world = glm::dmat4(1)) {
        const auto id = static_cast<NodeId>(m_renderScene.instances.size() + 1);
        m_renderScene.instances.push_back(
            {{geometry, std::make_shared<Material>(material)}, id, world, geometry->bounds.transformed(world)});
        m_renderScene.bounds.add(m_renderScene.instances.back().bounds);
        return *this;
    }
    /// Six panels that face outwards.
    Props& addBox(const glm::dvec3& centre, const glm::vec3& half, const Material& material = {}) {
        const glm::mat3 sides(half.x, 0, 0, 0, half.y, 0, 0, 0, half.z);
        for (int axis = 0; axis < 3; ++axis)
            for (const float sign : {-1.0F, 1.0F})
                add(panelAt(centre + glm::dvec3(sides[axis] * sign), sides[(axis + 1) % 3] * sign,
                            sides[(axis + 2) % 3]),
                    material);
        return *this;
    }
    Props& add(const PlacedLight& light) {
        m_renderScene.lights.push_back(light);
        return *this;
    }

    RenderScenePtr renderScene() const { return std::make_shared<RenderScene>(m_renderScene); }

private:
    RenderScene m_renderScene;
};

/// 100 x 100 pixels. At a depth of 5, and when orthographic, a metre is 20 of them.
inline View viewTowards(const glm::dvec3& eye, const glm::dvec3& target, bool orthographic = false) {
    return {.pose = {eye, rotationOf(anglesTowards(target - eye, yUp), yUp)},
            .size = {100, 100},
            .orthographic = orthographic,
            .focal = glm::dvec2(orthographic ? 20 : 100),
            .principal = {50, 50}};
}

inline FrameOptions onBlack(int samples = 1) {
    return {.settings = {.samples = samples, .depthCue = false}, .environment = {.background = glm::vec3(0)}};
}

inline Picture pictureOf(OffscreenRenderer& offscreen, const Props& props, const Projection& view,
                         Pass pass = Pass::Color, const FrameOptions& options = onBlack()) {
    Progress progress;
    return offscreen.render(props.renderScene(), view, options, pass, progress);
}

/// T is one pixel of the picture's pass.
template <typename T>
T valueAt(const Picture& picture, glm::ivec2 pixel) {
    T value{};
    std::memcpy(&value, &picture.bytes.at((static_cast<size_t>(pixel.y) * picture.size.x + pixel.x) * sizeof(T)),
                sizeof(T));
    return value;
}

inline glm::dvec3 radianceAt(const Picture& picture, glm::ivec2 pixel) {
    return valueAt<glm::vec3>(picture, pixel);
}

/// Under a radiance of 1 from all sides, or of `level`.
inline FrameOptions underWhite(Quality quality, float level = 1) {
    return {.settings = {.quality = quality},
            .environment = {.kind = Environment::Kind::Color, .color = glm::vec3(level)}};
}

/// A Lambert surface.
inline Material matte(float albedo) {
    return {.color = {albedo, albedo, albedo, 1}, .roughness = 1};
}

/// A square that faces up.
inline std::shared_ptr<Geometry> floorAt(const glm::dvec3& centre, float half) {
    return panelAt(centre, {half, 0, 0}, {0, 0, -half});
}

/// From 0 to 255.
inline glm::dvec3 rgbAt(const Picture& picture, glm::ivec2 pixel) {
    return glm::dvec4(valueAt<glm::u8vec4>(picture, pixel));
}

/// The centre of all the red in a picture.
inline glm::dvec2 redCentre(const Picture& picture) {
    glm::dvec3 sum(0);
    for (size_t i = 0; i < picture.bytes.size(); i += 4)
        if (picture.bytes[i] > 0)
            sum +=
                glm::dvec3(i / 4 % picture.size.x, i / 4 / picture.size.x, 1) * static_cast<double>(picture.bytes[i]);
    return glm::dvec2(sum) / sum.z + 0.5;
}

/// How many bytes are more than `tolerance` apart.
inline size_t bytesApart(const std::vector<uint8_t>& a, const std::vector<uint8_t>& b, int tolerance = 0) {
    size_t count = 0;
    for (size_t i = 0; i < std::max(a.size(), b.size()); ++i)
        count += std::abs(a.at(i) - b.at(i)) > tolerance ? 1 : 0;
    return count;
}

} // namespace sightline::test
