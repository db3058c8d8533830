#pragma once

#include "core/render/environment_maps.h"
#include "core/render/eye.h"
#include "core/scene/render_scene.h"

namespace sightline {

struct Gpu;

/// All that lights one picture, in physical units.
struct Lights {
    /// `shelter` is as RoofMap gives it. Needs the context to be current.
    Lights(Gpu& gpu, const RenderScene& renderScene, const Environment& settings, double shelter);

    /// The radiance of a white floor in the open, without the suns and lamps below.
    glm::vec3 ambientFromAbove() const;
    /// As environment.glsl takes the studio.
    std::array<glm::vec4, 6> packedStudio(double exposure) const;
    /// Sets the uniforms of environment.glsl. `exposure` takes radiance to the shaders' units.
    void applyEnvironment(const Program& program, const Eye& eye, double exposure) const;

    EnvironmentLight environment;
    std::shared_ptr<const EnvironmentMaps> maps; ///< Null in the studio.
    StudioLights studio;
    IrradianceMatrices irradiance{}; ///< In the axes of eye space.
    float skyGain = 1;               ///< How much brighter the sky and its sun look from where the eye is.
    float roomShare = 0;             ///< Of what things reflect, the share that is not the panorama.
    /// Those that shine, the environment's sun among them: first those that cast shadows, each sort by brightness.
    std::vector<PlacedLight> suns;
    std::vector<PlacedLight> lamps;

private:
    void addBounce(const glm::dvec3& up);
    void adaptToRoom(float shelter);
};

} // namespace sightline
