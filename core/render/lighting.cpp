#include "core/render/lighting.h"

#include "core/support/error.h"
#include "core/world/environment_light.h"
#include "core/world/studio.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <array>
#include <numbers>
#include <tuple>

namespace sightline {
namespace {

/// So many go into uniforms, for which any OpenGL has room, and which a CPU reads far more quickly than a texture.
constexpr size_t mostUniformLights = 32;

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
    return lights;
}

/// Three vectors: its position and 1 / range²; its colour and cone offset; its cone axis and 1. A sun is a lamp at a
/// metre from every surface: the direction towards it stands for the position, and the last number is 0.
std::array<glm::vec4, 3> packedLight(const PlacedLight& light, double exposure, const Eye& eye) {
    const glm::dvec3 color = glm::dvec3(light.color) * light.intensity * exposure;
    const glm::dvec3 back = eye.direction(-light.direction);
    if (light.kind == Light::Kind::Sun)
        return {{{back, 0}, {color, 1}, glm::vec4(0)}};
    const bool spot = light.kind == Light::Kind::Spot;
    const double outer = std::cos(glm::radians(light.outerAngle));
    const double cone = spot ? 1 / std::max(std::cos(glm::radians(light.innerAngle)) - outer, 1e-3) : 0;
    const double inverseRange2 = light.range > 0 ? 1 / (light.range * light.range) : 0;
    return {{{eye.point(light.position), inverseRange2}, {color, spot ? -outer * cone : 1}, {back * cone, 1}}};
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
    const Environment& environment = options.environment;
    setSceneLights(lights, 1 / (std::numbers::pi * environmentLightOf(environment, renderScene).white), eye);
    m_studio = dimmedStudio(environment.studio, renderScene);
    m_shoulder = environment.toneMapping.shoulder;

    if (options.settings.depthCue && renderScene.bounds.diagonal() > 0) {
        const View& view = eye.view;
        const double nearest =
            view.depthOf(renderScene.bounds.center()) - reachAlong(renderScene.bounds, view.pose.front());
        const double start = view.orthographic ? nearest : std::max(nearest, 0.0);
        m_cuePlane = glm::dvec4(eye.direction(view.pose.front()), -start) / (renderScene.bounds.diagonal() / 4);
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

void Lighting::setSceneLights(const std::vector<const PlacedLight*>& lights, double exposure, const Eye& eye) {
    std::vector<glm::vec4> more;
    for (size_t i = 0; i < lights.size(); ++i) {
        const auto packed = packedLight(*lights[i], exposure, eye);
        if (i >= mostUniformLights)
            more.insert(more.end(), packed.begin(), packed.end());
        else if (lights[i]->kind == Light::Kind::Sun)
            m_suns.insert(m_suns.end(), {packed[0], packed[1]});
        else
            m_lamps.insert(m_lamps.end(), packed.begin(), packed.end());
    }
    m_defines = "SUNS=" + std::to_string(m_suns.size() / 2) + " LAMPS=" + std::to_string(m_lamps.size() / 3) + " ";
    if (more.empty())
        return;
    // What OpenGL 3.3 promises.
    constexpr size_t mostTexels = 65'535;
    if (more.size() > mostTexels)
        throw Error("The scene has " + std::to_string(lights.size()) + " lights, and OpenGL can draw " +
                    std::to_string(mostUniformLights + mostTexels / 3) + ". Hide some of them.");
    m_defines += "MORE_LIGHTS ";
    m_more = std::make_shared<const MoreLights>(MoreLights{.count = static_cast<int>(more.size() / 3)});
    glBindBuffer(GL_TEXTURE_BUFFER, m_more->buffer);
    glBufferData(GL_TEXTURE_BUFFER, static_cast<GLsizeiptr>(more.size() * sizeof(glm::vec4)), more.data(),
                 GL_STREAM_DRAW);
    glBindTexture(GL_TEXTURE_BUFFER, m_more->texture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, m_more->buffer);
}

void Lighting::apply(const Program& program) const {
    program.set("keyDirection", m_studio.keyDirection);
    program.set("keyColor", m_studio.keyColor);
    program.set("fillDirection", m_studio.fillDirection);
    program.set("fillColor", m_studio.fillColor);
    program.set("skyColor", m_studio.skyColor);
    program.set("groundColor", m_studio.groundColor);
    program.set("shoulder", m_shoulder);
    if (m_more) {
        glActiveTexture(GL_TEXTURE0 + LightsUnit);
        glBindTexture(GL_TEXTURE_BUFFER, m_more->texture);
        program.set("moreLights", LightsUnit);
        program.set("moreLightCount", m_more->count);
    }
    program.set("suns", m_suns);
    program.set("lamps", m_lamps);
    program.set("cuePlane", m_cuePlane);
    if (m_shadowMap != 0) {
        bindTexture(ShadowUnit, m_shadowMap);
        program.set("shadowMap", ShadowUnit);
        program.set("toShadow", m_toShadow);
        program.set("shadowTexel", m_shadowTexel);
    }
}

} // namespace sightline
