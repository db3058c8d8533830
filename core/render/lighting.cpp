#include "core/render/lighting.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <tuple>

namespace sightline {
namespace {

constexpr double luxForWhite = 3.5;
constexpr double brightestLux = 8;
constexpr size_t mostLights = 32;

/// What a light gives at a distance that is typical of the render scene.
double typicalLux(const PlacedLight& light, const RenderScene& renderScene) {
    const double distance = std::max(2.5, renderScene.bounds.diagonal() / 6);
    const double strength = light.intensity * std::max({light.color.r, light.color.g, light.color.b});
    return light.kind == Light::Kind::Sun ? strength : strength / (distance * distance);
}

/// Those that shine, the shadowing sun first and then the brightest.
std::vector<const PlacedLight*> rankedLights(const RenderScene& renderScene) {
    std::vector<const PlacedLight*> lights;
    for (const PlacedLight& light : renderScene.lights)
        if (typicalLux(light, renderScene) > 0)
            lights.push_back(&light);
    const PlacedLight* sun = shadowingSun(renderScene);
    std::ranges::sort(lights, std::greater(), [&](const PlacedLight* light) {
        return std::tuple(light == sun, typicalLux(*light, renderScene), light->node);
    });
    lights.resize(std::min(lights.size(), mostLights));
    return lights;
}

} // namespace

const PlacedLight* shadowingSun(const RenderScene& renderScene) {
    const PlacedLight* sun = nullptr;
    for (const PlacedLight& light : renderScene.lights)
        if (light.kind == Light::Kind::Sun && light.shadows &&
            typicalLux(light, renderScene) > (sun ? typicalLux(*sun, renderScene) : 0))
            sun = &light;
    return renderScene.bounds.empty() ? nullptr : sun;
}

Lighting::Lighting(const RenderScene& renderScene, const Eye& eye, const FrameOptions& options,
                   const SunShadow* shadow) {
    const auto lights = rankedLights(renderScene);
    double brightest = brightestLux;
    for (const PlacedLight* light : lights)
        brightest = std::max(brightest, typicalLux(*light, renderScene));
    const double exposure = brightestLux / brightest / luxForWhite;

    for (const PlacedLight* light : lights)
        addLight(*light, exposure, eye);
    m_defines = "SUNS=" + std::to_string(m_suns.size() / 2) + " LAMPS=" + std::to_string(m_lamps.size() / 3) + " ";

    if (options.settings.depthCue && renderScene.bounds.diagonal() > 0) {
        const View& view = eye.view;
        const double nearest =
            view.depthOf(renderScene.bounds.center()) - reachAlong(renderScene.bounds, view.pose.front());
        const double start = view.orthographic ? nearest : std::max(nearest, 0.0);
        m_toRemoteness = glm::dvec4(eye.direction(view.pose.front()), -start) / (renderScene.bounds.diagonal() / 4);
        m_defines += "DEPTH_CUE ";
    }
    if (shadow && !options.section) { // A roof that is cut away should not darken the plan.
        const Eye sun(shadow->view, renderScene.up, true);
        const glm::dmat4 toTexture = glm::scale(glm::translate(glm::dmat4(1), {0.5, 0.5, 0}), {0.5, 0.5, 1});
        m_toShadow = toTexture * glm::translate(sun.toUnit, sun.point(eye.view.pose.position));
        m_shadowTexel = static_cast<float>(1 / std::min(sun.view.focal.x, sun.view.focal.y));
        m_shadowMap = shadow->texture;
        m_defines += options.settings.samples > 1 ? "SHADOW SMOOTH_SHADOW " : "SHADOW ";
    }
}

void Lighting::addLight(const PlacedLight& light, double exposure, const Eye& eye) {
    const glm::dvec3 color = glm::dvec3(light.color) * light.intensity * exposure;
    const glm::dvec3 back = eye.direction(-light.direction);
    if (light.kind == Light::Kind::Sun) {
        m_suns.insert(m_suns.end(), {{back, 0}, {color, 0}});
        return;
    }
    const bool spot = light.kind == Light::Kind::Spot;
    const double outer = std::cos(glm::radians(light.outerAngle));
    const double cone = spot ? 1 / std::max(std::cos(glm::radians(light.innerAngle)) - outer, 1e-3) : 0;
    const double fade = light.range > 0 ? 1 / (light.range * light.range) : 0;
    m_lamps.insert(m_lamps.end(),
                   {{eye.point(light.position), fade}, {color, spot ? -outer * cone : 1}, {back * cone, 0}});
}

void Lighting::apply(const Program& program) const {
    program.set("suns", m_suns);
    program.set("lamps", m_lamps);
    program.set("toRemoteness", m_toRemoteness);
    if (m_shadowMap != 0) {
        bindTexture(ShadowUnit, m_shadowMap);
        program.set("shadowMap", ShadowUnit);
        program.set("toShadow", m_toShadow);
        program.set("shadowTexel", m_shadowTexel);
    }
}

} // namespace sightline
