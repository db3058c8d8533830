#include "core/world/environment_light.h"

#include "core/scene/render_scene.h"
#include "core/world/atmosphere.h"
#include "core/world/studio.h"
#include "core/world/sun_position.h"

#include <algorithm>
#include <mutex>
#include <numbers>

namespace sightline {
namespace {

constexpr int coarseWidth = 64;

float luminanceOf(const glm::vec3& color) {
    return glm::dot(color, {0.2126F, 0.7152F, 0.0722F});
}

EnvironmentLight lightFrom(Panorama panorama) {
    auto coarse = std::make_shared<const Panorama>(panorama.reduced(coarseWidth));
    return {std::make_shared<const Panorama>(std::move(panorama)), std::move(coarse)};
}

EnvironmentLight skyLight(const Daylight& daylight) {
    const SunPosition sun = sunPosition(daylight);
    ClearSky sky = clearSky(sun.elevation);
    EnvironmentLight light = lightFrom(std::move(sky.panorama));
    const double yaw = -sun.azimuth - daylight.north;
    light.toPanorama = rotationAbout(yUp, -yaw);
    if (sky.sunlight != glm::vec3(0))
        light.suns.push_back({-rotationOf({yaw, sun.elevation}, yUp)[2], sky.sunlight});
    return light;
}

/// `white` is the radiance of the studio's 1.
EnvironmentLight studioLight(const StudioLights& studio, float white) {
    constexpr glm::ivec2 size{1, 16};
    Panorama dome{size, std::vector(size.y, studio.skyColor * white)};
    std::fill(dome.texels.begin() + size.y / 2, dome.texels.end(), studio.groundColor * white);
    EnvironmentLight light = lightFrom(std::move(dome));
    const float lux = white * std::numbers::pi_v<float>;
    light.suns = {{studio.keyDirection, studio.keyColor * lux, 0.15F},
                  {studio.fillDirection, studio.fillColor * lux, 0.5F}};
    std::erase_if(light.suns, [](const DistantLight& sun) {
        return sun.illuminance == glm::vec3(0) || sun.direction == glm::vec3(0);
    });
    light.white = light.emissionUnit = white;
    return light;
}

/// With +Y up, and `white` as the environment alone gives it.
EnvironmentLight outdoorLight(const Environment& environment) {
    const bool isSky = environment.kind == Environment::Kind::Sky;
    const auto& panorama = environment.panorama;
    EnvironmentLight light;
    if (isSky)
        light = skyLight(environment.daylight);
    else if (environment.kind == Environment::Kind::Panorama && panorama && !panorama->texels.empty())
        light = {panorama, std::make_shared<const Panorama>(panorama->reduced(coarseWidth)),
                 rotationAbout(yUp, -environment.rotation)};
    else
        light = lightFrom({{1, 1}, {environment.color}});

    // Walls count as well as the ground, which a low sun hardly lights.
    float brightestWall = 0;
    for (int turn = 0; turn < 8; ++turn)
        brightestWall = std::max(brightestWall, luminanceOf(light.illuminance(rotationAbout(yUp, 45 * turn)[0])));
    light.white = glm::mix(luminanceOf(light.illuminance(yUp)), brightestWall, 0.4F) * std::numbers::inv_pi_v<float>;
    if (isSky) {
        // Like an eye, the exposure makes up for only part of a failing light.
        light.dimming = std::pow(std::max(8000 / light.white, 1.0F), 0.2F);
        light.white *= 0.87F * light.dimming;
        // Models give emission relative to white. It is at least a screen's, and by day enough to be seen.
        light.emissionUnit = std::max(300.0F, 0.15F * light.white);
    } else if (light.panorama->texels.size() == 1) { // A plain colour shows as itself.
        light.white = std::max({1.0F, environment.color.r, environment.color.g, environment.color.b});
    }
    return light;
}

EnvironmentLight rememberedOutdoorLight(Environment environment) {
    static std::mutex mutex;
    static std::optional<std::pair<Environment, EnvironmentLight>> latest;
    environment.exposure = 0;
    const std::scoped_lock lock(mutex);
    if (!latest || latest->first != environment)
        latest.emplace(environment, outdoorLight(environment));
    return latest->second;
}

} // namespace

glm::vec3 EnvironmentLight::illuminance(const glm::vec3& normal) const {
    constexpr glm::ivec2 grid{coarseWidth, coarseWidth / 2};
    static const auto directions = [&] { // Each as long as its solid angle.
        std::vector<glm::vec3> all;
        for (int y = 0; y < grid.y; ++y)
            for (int x = 0; x < grid.x; ++x)
                all.push_back(Panorama::directionAt((glm::vec2(x, y) + 0.5F) / glm::vec2(grid)) *
                              Panorama{grid}.solidAngle(y));
        return all;
    }();
    const glm::vec3 facing = toPanorama * normal;
    glm::vec3 sum(0);
    float weights = 0;
    for (int y = 0; y < grid.y; ++y)
        for (int x = 0; x < grid.x; ++x) {
            const float weight = std::max(0.0F, glm::dot(facing, directions[y * grid.x + x]));
            sum += coarse->texel(x * coarse->size.x / grid.x, y * coarse->size.y / grid.y) * weight;
            weights += weight;
        }
    sum *= std::numbers::pi_v<float> / weights;
    for (const DistantLight& sun : suns)
        sum += sun.illuminance * std::max(0.0F, glm::dot(normal, sun.direction));
    return sum;
}

EnvironmentLight environmentLightOf(const Environment& environment, const RenderScene& renderScene) {
    const ToneMapping& toneMapping = environment.toneMapping;
    const double ownWhite =
        brightestTypicalLux(renderScene) * toneMapping.whiteLux / toneMapping.brightestLux / std::numbers::pi;
    EnvironmentLight light;
    if (environment.kind == Environment::Kind::Studio) {
        const double white = std::max(ownWhite, toneMapping.whiteLux / std::numbers::pi);
        light = studioLight(dimmedStudio(environment.studio, renderScene), static_cast<float>(white));
    } else {
        light = rememberedOutdoorLight(environment);
        light.white = std::max({light.white, static_cast<float>(ownWhite), 1e-9F});
    }
    const glm::mat3 toWorld = upRotation(renderScene.up);
    light.toPanorama = light.toPanorama * glm::transpose(toWorld);
    for (DistantLight& sun : light.suns)
        sun.direction = toWorld * sun.direction;
    return light;
}

std::optional<double> groundHeight(const Environment& environment, const RenderScene& renderScene) {
    const Box& bounds = renderScene.bounds;
    if (!environment.hasGround() || bounds.empty())
        return std::nullopt;
    // A little lower, so that a floor at the very bottom does not fight it.
    return glm::dot(bounds.center(), renderScene.up) - glm::dot(bounds.size(), glm::abs(renderScene.up)) / 2 -
           1e-4 * bounds.diagonal();
}

} // namespace sightline
