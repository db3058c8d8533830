#include "core/render/environment_maps.h"

#include "core/world/panorama_sun.h"

#include <numbers>

namespace sightline {
namespace {

constexpr int reflectionSide = 128;

GlObject panoramaTexture(const Panorama& panorama) {
    const GLenum format = panorama.size.x > 2048 ? GL_RGB9_E5 : GL_RGB32F; // A third of the memory.
    GlObject texture = plainTexture(format, panorama.size.x, panorama.size.y, GL_LINEAR, panorama.texels.data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
    return texture;
}

/// The clamped cosine is 3/32 + t/2 + 15/32 t², as nearly as a parabola can be.
IrradianceMatrices irradianceOf(const Panorama& panorama) {
    const Panorama grid{.size = {64, 32}};
    const Panorama coarse = panorama.reduced(grid.size.x);
    IrradianceMatrices matrices{};
    for (int y = 0; y < grid.size.y; ++y)
        for (int x = 0; x < grid.size.x; ++x) {
            const glm::vec3 direction = Panorama::directionAt((glm::vec2(x, y) + 0.5F) / glm::vec2(grid.size));
            glm::mat4 cosine(glm::outerProduct(direction, direction) * (15.0F / 32));
            cosine[3] = {direction / 2.0F, 3.0F / 32};
            const glm::vec3 light = coarse.texel(x * coarse.size.x / grid.size.x, y * coarse.size.y / grid.size.y) *
                                    grid.solidAngle(y) * std::numbers::inv_pi_v<float>;
            for (int channel = 0; channel < 3; ++channel)
                matrices[channel] += cosine * light[channel];
        }
    return matrices;
}

/// Level k of 0 to 4 is for the roughness r at which 4 r (2 - r) = k.
GlObject prefiltered(Programs& programs, const Panorama& panorama) {
    constexpr std::array sourceWidths{512, 256, 64, 32, 16}; // As coarse as each level's samples lie.
    constexpr int lastLevel = sourceWidths.size() - 1;
    static const std::array<glm::mat3, 6> faces{{{0, 0, -1, 0, -1, 0, 1, 0, 0},
                                                 {0, 0, 1, 0, -1, 0, -1, 0, 0},
                                                 {1, 0, 0, 0, 0, 1, 0, 1, 0},
                                                 {1, 0, 0, 0, 0, -1, 0, -1, 0},
                                                 {1, 0, 0, 0, -1, 0, 0, 0, 1},
                                                 {-1, 0, 0, 0, -1, 0, 0, 0, -1}}};
    GlObject cube = GlObject::texture();
    bindTexture(ReflectionsUnit, cube, 0, GL_TEXTURE_CUBE_MAP);
    glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MAX_LEVEL, lastLevel);
    glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    for (int level = 0; level <= lastLevel; ++level)
        for (GLenum face = 0; face < faces.size(); ++face)
            glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, level, GL_RGBA32F, reflectionSide >> level,
                         reflectionSide >> level, 0, GL_RGBA, GL_FLOAT, nullptr);

    const GlObject framebuffer = GlObject::framebuffer();
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glDisable(GL_SCISSOR_TEST);
    GlSwitches{}.apply();
    const Program& program = programs.use("prefilter");
    for (int level = 0; level <= lastLevel; ++level) {
        const GlObject source = panoramaTexture(panorama.reduced(sourceWidths[level]));
        const float roughness = 1 - std::sqrt(1 - static_cast<float>(level) / lastLevel);
        program.set("alpha2", std::pow(roughness, 4.0F));
        program.set("samples", level == 0 ? 1 : 6 << level);
        glViewport(0, 0, reflectionSide >> level, reflectionSide >> level);
        for (GLenum face = 0; face < faces.size(); ++face) {
            glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, cube,
                                   level);
            program.set("face", faces[face]);
            programs.drawQuad();
        }
    }
    return cube;
}

} // namespace

EnvironmentMaps::EnvironmentMaps(Programs& programs, const GlAbilities& abilities, const Panorama& panorama) {
    Panorama sunless = panorama.reduced(4 * reflectionSide);
    sun = takeOutSun(sunless);
    irradiance = irradianceOf(sunless);
    reflections = prefiltered(programs, sunless);
    const bool fits = std::max(panorama.size.x, panorama.size.y) <= abilities.maxTextureSide;
    backdrop = fits ? panoramaTexture(panorama) : panoramaTexture(panorama.reduced(abilities.maxTextureSide));
}

} // namespace sightline
