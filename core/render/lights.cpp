#include "core/render/lights.h"

#include "core/render/gpu.h"
#include "core/world/studio.h"

#include <algorithm>
#include <numbers>
#include <tuple>

namespace sightline {
namespace {

glm::vec3 irradianceAt(const IrradianceMatrices& matrices, const glm::vec3& normal) {
    const glm::vec4 n(normal, 1);
    return {glm::dot(n, matrices[0] * n), glm::dot(n, matrices[1] * n), glm::dot(n, matrices[2] * n)};
}

/// Over all normals and channels.
float meanIrradiance(const IrradianceMatrices& matrices) {
    const glm::mat4 sum = (matrices[0] + matrices[1] + matrices[2]) / 3.0F;
    return (sum[0][0] + sum[1][1] + sum[2][2]) / 3 + sum[3][3];
}

} // namespace

Lights::Lights(Gpu& gpu, const RenderScene& renderScene, const Environment& settings, double shelter)
    : environment(environmentLightOf(settings, renderScene)), studio(dimmedStudio(settings.studio, renderScene)) {
    if (settings.kind != Environment::Kind::Studio) {
        maps = gpu.mapsOf(environment.panorama);
        const glm::mat4 turn(environment.toPanorama * glm::mat3(upRotation(renderScene.up)));
        for (size_t i = 0; i < irradiance.size(); ++i)
            irradiance[i] = glm::transpose(turn) * maps->irradiance[i] * turn;
        for (const DistantLight& sun : environment.suns)
            suns.push_back(
                {{.kind = Light::Kind::Sun, .color = sun.illuminance, .intensity = 1}, 0, {}, -sun.direction});
        if (const auto& sun = maps->sun; sun && suns.empty())
            suns.push_back({{.kind = Light::Kind::Sun, .color = sun->illuminance, .intensity = 1},
                            0,
                            {},
                            -sun->direction * environment.toPanorama});
        addBounce(renderScene.up);
        adaptToRoom(static_cast<float>(shelter));
    }
    for (const PlacedLight& light : renderScene.lights)
        if (typicalLux(light, renderScene) > 0)
            (light.kind == Light::Kind::Sun ? suns : lamps).push_back(light);
    for (std::vector<PlacedLight>* lights : {&suns, &lamps})
        std::ranges::sort(*lights, std::greater(), [&](const PlacedLight& light) {
            return std::tuple(light.shadows, typicalLux(light, renderScene), light.node);
        });
}

// Sunlit things light the shade near them. That is stood in for by spreading a part of the sun evenly, in such a way
// that an open floor gets as much as before.
void Lights::addBounce(const glm::dvec3& up) {
    constexpr double spread = 0.14;
    for (PlacedLight& sun : suns) {
        const double onFloor = spread * std::max(-glm::dot(sun.direction, up), 0.0) * std::numbers::inv_pi;
        for (int i = 0; i < 3; ++i)
            irradiance[i][3][3] += sun.color[i] * static_cast<float>(onFloor);
        sun.intensity = 1 - spread;
    }
}

// The rasteriser lets the sky shine through a roof, so a room would be as dim as open shade, with a blue floor and a
// brown ceiling. In truth its light has bounced until it is nearly even and neutral, and an eye opens up to it.
void Lights::adaptToRoom(float shelter) {
    constexpr glm::vec3 tint{1.03F, 1, 0.95F};
    const float shade = meanIrradiance(irradiance);
    if (shade <= 0)
        return;
    float open = shade;
    for (const PlacedLight& sun : suns)
        open += 0.6F * (sun.color.r + sun.color.g + sun.color.b) / 3 * std::numbers::inv_pi_v<float>;
    const float gain = std::clamp(0.68F * open / shade, 1.0F, 5.0F);
    glm::mat4 room(0);
    room[3] = {0.22F, 0.2F, 0.09F, 1}; // So that no two faces of an upright box look the same,
    room[1][1] = 0.15F;                // and a ceiling is as light as the walls.
    room *= shade * gain;
    for (int i = 0; i < 3; ++i)
        irradiance[i] = irradiance[i] * (1 - shelter) + room * (tint[i] * shelter);
    skyGain = glm::mix(1.0F, std::sqrt(gain), shelter);
    roomShare = 0.7F * shelter;
    for (PlacedLight& sun : suns)
        sun.intensity *= skyGain;
}

glm::vec3 Lights::ambientFromAbove() const {
    if (maps)
        return glm::max(irradianceAt(irradiance, yUp), 0.0F);
    return environment.white * (studio.skyColor + studio.keyColor * std::max(studio.keyDirection.y, 0.0F) +
                                studio.fillColor * std::max(studio.fillDirection.y, 0.0F));
}

std::array<glm::vec4, 6> Lights::packedStudio(double exposure) const {
    const auto unit = static_cast<float>(environment.white * exposure);
    return {{{studio.keyDirection, 0},
             {studio.keyColor * unit, 0},
             {studio.fillDirection, 0},
             {studio.fillColor * unit, 0},
             {studio.skyColor * unit, 0},
             {studio.groundColor * unit, 0}}};
}

void Lights::applyEnvironment(const Program& program, const Eye& eye, double exposure) const {
    if (!maps) {
        program.set("studio", packedStudio(exposure));
        return;
    }
    const auto unit = static_cast<float>(exposure);
    program.set("irradianceRed", irradiance[0] * unit);
    program.set("irradianceGreen", irradiance[1] * unit);
    program.set("irradianceBlue", irradiance[2] * unit);
    std::array<glm::vec4, 5> zonal{};
    for (int channel = 0; channel < 3; ++channel) {
        const glm::mat4 matrix = irradiance[channel] * unit;
        const float level = (matrix[0][0] + matrix[2][2]) / 2;
        for (int axis = 0; axis < 3; ++axis)
            zonal[axis][channel] = matrix[axis][3] + matrix[3][axis];
        zonal[3][channel] = matrix[1][1] - level;
        zonal[4][channel] = matrix[3][3] + level;
    }
    program.set("zonalIrradiance", zonal);
    program.set("toPanorama", environment.toPanorama * glm::mat3(glm::transpose(eye.turn)));
    program.set("reflectionExposure", unit * skyGain * (1 - roomShare));
    program.set("roomShare", roomShare);
    bindTexture(ReflectionsUnit, maps->reflections, 0, GL_TEXTURE_CUBE_MAP);
    program.set("reflections", ReflectionsUnit);
}

} // namespace sightline
